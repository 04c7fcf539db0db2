#!/usr/bin/env bash
# SVG files as scenes: geometry, structure, keys, units, and what is refused.
. tests/scene/svg_checks.sh

# ---- Elements ----

covers 'a rect' 12 '<rect x="1" y="2" width="3" height="4"/>'
covers 'rx alone rounds both ways' 196.566371 '<rect width="20" height="10" rx="2"/>'
covers 'so does ry' 196.566371 '<rect width="20" height="10" ry="2" rx="auto"/>'
covers 'elliptic corners' 193.132741 '<rect width="20" height="10" rx="4" ry="2"/>'
covers 'each radius stops at half its side' 157.079633 '<rect width="20" height="10" rx="99"/>'
covers 'a radius of 0 rounds nothing' 200 '<rect width="20" height="10" rx="0" ry="3"/>'
covers 'a circle' 12.566371 '<circle cx="5" cy="5" r="2"/>'
lies 'an ellipse' 2,3,6,4 '<ellipse cx="5" cy="5" rx="3" ry="2"/>'
covers 'a line' 5 '<line x1="1" y1="2" x2="4" y2="6" stroke="red"/>'
covers 'a polyline is filled as if closed' 8 '<polyline points="0,0 4,0 4,4"/>'
covers 'a polygon may cross itself' 8 '<polygon points="0 0,4 4 , 4-0 0,4e0"/>'
covers 'an open path is filled too' 60 '<path d="M0 0C0 10 10 10 10 0"/>'
rings='d="M0 0H9V9H0Z M3 3H6V6H3Z"'
covers 'nonzero is the default' 81 "<path $rings/>"
covers 'fill-rule is inherited' 72 "<g style='fill-rule:evenodd'><path $rings/></g>"
for element in 'rect x="-5" y="-5" width="10" height="10"' 'circle r="5"' 'polygon points="5,-5 -20,0 5,5"'; do
    drawing "<$element fill='none' stroke='red'/>"
    expect "without a fill it is a closed line: ${element%% *}" 1 'miss apart distance=0.5' \
        collide -f distance @in.svg point:4,0
done

# ---- Lengths and transforms ----

lies 'units' 96,96,96,96 '<rect x="1in" y="25.4mm" width="72pt" height="6PC"/>'
lies 'percentages of the viewBox' 20,10,100,25 '<rect x="10%" y="10%" width="50%" height="25%"/>'
lies 'of its diagonal for a radius' -15.811388,-15.811388,31.622777,31.622777 '<circle r="10%"/>'
lies 'em' 0,0,40,10 '<g font-size="10"><rect style="font-size:200%" width="2em" height="1ex"/></g>'
lies 'the last transform acts first' 10,0,6,3 "<rect $unit transform='translate(10), scale(3)'/>"
lies 'groups compose' 20,6,4,3 "<g transform='scale(2 3)'><rect $unit transform='translate(10,2)'/></g>"
lies 'a turn about a point' 9,0,1,2 "<rect $unit transform='rotate(90 5 5)'/>"
lies 'skewX' 0,0,3,1 "<rect $unit transform='skewX(45)'/>"
lies 'skewY' 0,0,2,3 "<rect $unit transform=' skewY ( 45 ) '/>"
lies 'a matrix' 5,6,5,8 "<rect $unit transform='matrix(1 2 3 4 5 6)'/>"
lies 'a transform in CSS' 198,104,2,1 \
    "<rect $unit style='transform:translateY(5px) rotate(.5turn);transform-origin:center'/>"
slant='transform="matrix(2 1 -3 1.5 7 7)"'
covers 'a slanted circle is exact' 18.849556 "<circle r='1' $slant/>"
covers 'so are slanted arcs' 18.849556 "<path d='M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0' $slant/>"
covers 'and mirrored ones' 1.570796 "<path d='M-1 0a1 1 0 0 0 2 0' transform='scale(-1 1)'/>"
covers 'and slanted corners' 1179.398224 "<rect width='20' height='10' rx='2' $slant/>"
echo '<svg width="210mm" height="297mm" viewBox="5 5 210 297"><rect x="7" width="100%" height="1"/></svg>' >in.svg
expect "a page keeps the origin of its user units" 0 'hit overlap rect=7,0,210,1' collide -f rect @in.svg $world

# ---- Viewports and copies ----

lies 'a nested svg centres its viewBox' 20,5,20,20 "<svg x='10' y='5' width='40' height='20' viewBox='0 0 10 10'>$square</svg>"
for row in 'none 0,0,40,20' 'xMaxYMin 20,0,20,20' 'xMinYMax+slice 0,0,40,20'; do
    aspect=${row% *}
    lies "preserveAspectRatio $aspect" "${row#* }" \
        "<svg width='40' height='20' viewBox='0 0 10 10' preserveAspectRatio='${aspect/+/ }'>$square</svg>"
done
lies 'percentages of the nearest viewport' 3,0,20,10 '<svg x="3" width="40" height="20"><rect width="50%" height="50%"/></svg>'
symbol="<symbol id='s' viewBox='-10 0 20 10'>$square</symbol>"
lies 'a use sizes a symbol' 21,2,20,20 "$symbol<use href='#s' x='1' y='2' width='40' height='20'/>"
lies 'which else fills the viewport' 100,0,100,100 "$symbol<use href='#s'/>"
lies 'x and y act before the transform' 2,4,4,2 \
    "<use xlink:href='#r' x='1' y='2' transform='scale(2)'/><defs transform='scale(9)'><rect id='r' $unit/></defs>"
gives 'a copy inherits from its use' area area=2,area=6 \
    "<g fill='red'><rect id='r' $unit/></g><use href='#r' stroke='red'/>"
drawing "<rect id='r' $unit/><use id='u' href='#r'/><use href='#r'/><use id='outer' href='#u'/>"
equal 'a copy has the id of its outermost use, or a number' 'r u 3 outer' "$(picked)"

drawing "<style>.off{display:none}</style>" \
    "<g class='off'><rect id='in-hidden-group' display='inline' $unit/></g>" \
    "<g visibility='hidden'><rect id='hidden' $unit/><rect id='shown' visibility='visible' $unit/></g>" \
    "<defs><rect $unit/></defs><clipPath><rect $unit/></clipPath><symbol><rect $unit/></symbol>" \
    "<a><rect id='link' $unit/></a><use id='copy' href='#in-hidden-group'/>" \
    "<switch><title/><rect systemLanguage='de' $unit/><rect id='en' systemLanguage='fr, en-GB' $unit/><rect $unit/></switch>"
equal 'only what is drawn is read' 'shown link copy en' "$(picked)"

# ---- As editors write ----

cat >in.svg <<'END'
<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg:svg xmlns:svg="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" width="9mm" height="9mm" viewBox="0 0 9 9">
  <sodipodi:namedview><inkscape:grid/></sodipodi:namedview>
  <svg:g inkscape:label="Cut lines" id="layer1" transform="translate(-1)"><svg:g id="g7">
    <svg:rect id="rect1" class="part" style="fill:#ff0000;stroke:none" x="2" width="3" height="4"/>
  </svg:g></svg:g>
</svg:svg>
END
run collide shapes in.svg
equal 'Inkscape' '{"type":"rect","x":1,"y":0,"w":3,"h":4,"id":"rect1","element":"rect","layer":"Cut lines","group":"g7","class":"part","fill":"#ff0000","stroke":"none","unit":"mm"}' "$out$err"

cat >in.svg <<'END'
<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
	<!ENTITY ns_svg "http://www.w3.org/2000/svg">
	<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
	<!ENTITY st0 "fill:#00F;">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 9 9" xml:space="preserve">
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self"><g id="Layer_1"><circle style="&st0;" r="2"/></g></g></switch><i:pgf>AAAA</i:pgf>
</svg>
END
run collide shapes in.svg
contains 'Illustrator' '"layer":"Layer_1","group":"Layer_1","fill":"#00F","stroke":"none"}' "$out"
equal 'whose private data needs no warning' '' "$err"

cat >in.svg <<'END'
<svg width="9" height="9" viewBox="0 0 9 9" fill="none" xmlns="http://www.w3.org/2000/svg">
<g id="Frame 1" clip-path="url(#clip0)">
<path id="Union" fill-rule="evenodd" clip-rule="evenodd" d="M0 0H9V9H0V0ZM3 3H6V6H3V3Z" fill="#D9D9D9"/>
<rect id="Outline" x="0.5" y="0.5" width="8" height="8" stroke="black"/>
</g>
<defs><clipPath id="clip0"><rect width="9" height="9" fill="white"/></clipPath></defs>
</svg>
END
expect 'Figma' 0 'hit overlap a=Union b=1 area=72' collide scene --where 'layer=Frame 1' --where fill!=none -f area in.svg $world

# ---- Keys ----

drawing "<g id='all' class='graph'><title>G</title><g id='n' class='node'><title> a </title><g><a>" \
    "<rect id='plain' $unit/><circle id='own' class='port' r='1'><title>b</title></circle>" \
    "</a></g></g><use id='copy' href='#n'/></g>"
equal 'element, group, title and class' 'rect,n,a,node circle,n,b,port rect,all,a,node circle,all,b,port' \
    "$(collide scene --csv -f none --keep element,group,title,class in.svg $world | tail -n +2 | cut -d, -f5,7,9,11 | xargs)"

# ---- Units ----

# sized RECT ATTRIBUTES [OPTION]...
sized() {
    echo "<svg $2><rect x='10' y='10' width='10' height='10'/></svg>" >in.svg
    expect "$2 ${*:3}" 0 "hit overlap rect=$1" collide "${@:3}" -p 6 -f rect @in.svg $world
}

sized 25.4,25.4,25.4,25.4 'width="8in" height="4in" viewBox="0 0 80 40"'
sized 10,10,10,10 'width="8in" height="4in" viewBox="0 0 80 40"' --planar
sized 2.645833,2.645833,2.645833,2.645833 'width="9cm" height="9cm"'
sized 5,5,5,5 'height="2cm" viewBox="0 0 80 40"'
sized 5,5,5,5 'width="99cm" height="2cm" viewBox="0 0 80 40"'
sized 20,5,20,5 'width="16cm" height="2cm" viewBox="0 0 80 40" preserveAspectRatio="none"'
sized 10,10,10,10 'width="800pt" height="400pt" viewBox="0 0 80 40"'
echo '<svg width="192" height="96" viewBox="0 0 20 10"><rect width="20" height="10"/></svg>' >pixels.svg
echo '<svg width="2in" height="1in" viewBox="0 0 2 1"><rect width="1" height="1"/></svg>' >inches.svg
expect 'two drawings take the unit of the first' 0 'hit overlap a=1 b=1 area=100' collide scene -p 6 -f area pixels.svg inches.svg
expect 'whichever that is' 0 'hit overlap a=1 b=1 area=645.16' collide scene -p 6 -f area inches.svg pixels.svg
expect 'as a pair too' 0 'hit overlap area=645.16' collide -p 6 -f area @inches.svg @pixels.svg
expect_error 'pixels are no unit' unit collide scene --within 2mm pixels.svg
echo "<svg width='9mm' height='9mm' transform='scale(2)'>$square</svg>" >in.svg
expect_error 'a page that is transformed' --planar collide shapes in.svg

echo "<svg width='-9' viewBox='0 0 9 9'>$square</svg>" >in.svg
expect_error 'or of a negative size' negative collide shapes in.svg

# ---- Errors ----

refuses 'id "p": path.d: at character 6' '<path id="p" d="M0 0 X"/>'
refuses 'rect.width: must not be negative' '<rect width="-1" height="1"/>'
refuses 'circle.r: must be a length, found "1,5"' '<circle r="1,5"/>'
refuses 'circle.r: cannot use the unit "vw"' '<circle r="1vw"/>'
refuses 'polygon.points: must be pairs' '<polygon points="0 0 1 1 2"/>'
refuses 'polyline.points: expected a number' '<polyline points="0 0 a 1"/>'
refuses 'g.transform: must be a matrix' "<g transform='spin(3)'>$square</g>"
refuses 'g.transform: wrong arguments in "rotate(1 2)"' "<g transform='rotate(1 2)'>$square</g>"
refuses 'image: needs a width and a height' '<image href="a.png" width="1"/>'
refuses 'script: could change the drawing' '<script>move()</script>'
expect 'a fault that no test lets through is none' 0 2 collide scene -c --where 'element!=script' in.svg $world
refuses 'script: could change the drawing' '<defs><script>move()</script></defs>'
refuses 'svg.viewBox: must be' "<svg viewBox='0 0 1'>$square</svg>"
refuses 'use.href: no element has the id "gone"' '<use href="#gone"/>'
refuses 'use.href: "in.svg#before" is in another file' '<use href="in.svg#before"/>'
echo '<svg><rect width="50%" height="1"/></svg>' >in.svg
expect_error 'a percentage of nothing' 'rect.width: the size that "%" refers to is not known' collide shapes in.svg

# ---- Limits ----

# chain COUNT COPIES: definitions from e0 to eCOUNT, of which each holds that many copies of the one before.
chain() {
    awk -v count="$1" -v copies="$2" 'BEGIN {
        printf "<defs><circle id=\"e0\" r=\"1\"/>"
        for (i = 1; i <= count; i++) {
            printf "<g id=\"e%d\">", i
            for (k = 0; k < copies; k++) printf "<use href=\"#e%d\"/>", i - 1
            printf "</g>"
        }
        printf "</defs><use href=\"#e%d\"/>", count
    }'
}

refuses 'id "self": use: it leads to an element that contains a copy of itself' '<use id="self" href="#self"/>'
refuses 'use: it leads to an element that contains a copy of itself' \
    '<defs><g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g></defs><use href="#a"/>'
refuses 'use: its copy is beyond the limit of 16 MiB' "$(chain 30 10)"
refuses 'use: the copies in the file are together beyond' "$(chain 4 10)$(printf '<use href="#e4"/>%.0s' {1..20})"
refuses 'use: it nests elements beyond the limit of 256' "$(chain 5000 1)"
drawing "$(chain 3 10)"
equal 'copies of copies within the limits' 1000 "$(collide scene -c in.svg $world)"
drawing "$(printf '<g>%.0s' {1..300})$square$(printf '</g>%.0s' {1..300})"
expect_error 'deep nesting' 256 collide shapes in.svg
drawing "<style>$(printf '[a] g{fill:red}%.0s' {1..9000})</style>" "$(printf '<g/>%.0s' {1..9000})"
expect_error 'rules times elements' 'applying styles is beyond the limit' collide shapes in.svg
drawing "<g color='$(printf '%0100000d' 0)'>$(printf '<g/>%.0s' {1..5000})</g>"
expect_error 'a long value times its heirs' 'applying styles is beyond the limit' collide shapes in.svg
