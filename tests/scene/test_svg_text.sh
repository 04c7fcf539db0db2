#!/usr/bin/env bash
# Text in SVG. In DejaVu Sans at a size of 2048, H is 1540 wide and a blank 651; the ascent is 1901 and the
# descent 483.
. tests/scene/svg_checks.sh

drawing "$square<text>H</text>"
expect 'text that is left out needs no font' 0 1 collide scene -c --where 'element!=text' in.svg $world
if ! built_with fontconfig || ! built_with freetype; then
    expect_error 'text names the libraries that it needs' 'fontconfig and FreeType' collide shapes in.svg
    exit
fi
echo '<fontconfig/>' >fonts.conf
expect_error 'and a font' 'finds no font' env FONTCONFIG_FILE="$TMP/fonts.conf" collide shapes in.svg
have fc-list || exit
if [[ -z $(fc-list 'DejaVu Sans') && -z ${REQUIRE_TOOLS-} ]]; then
    echo 'skip - checks that need the font DejaVu Sans'
    exit
fi

font='font-family="Missing, &apos;DejaVu Sans&apos;" font-size="2048"'

# sets NAME RECT ATTRIBUTES CONTENT
sets() { lies "$1" "$2" "<g $font><text $3>$4</text></g>"; }

sets 'a character is its advance, from ascent to descent' 5,-1894,1540,2384 'x="5" y="7" stroke="red"' H
sets 'blanks collapse' 0,-1901,3731,2384 '' $' H \n <tspan> H</tspan> '
sets 'unless they are kept' 651,-1901,4382,2384 'xml:space="preserve"' ' H  H '
sets 'text around spans keeps its order' 0,-1901,4620,2384 '' '<tspan fill="red">H</tspan><title>HH</title>H<a>H</a>'
sets 'a span that is not painted keeps its room' 1540,-1901,1540,2384 '' '<tspan fill="none">H</tspan>H'
sets 'one that is not displayed does not' 0,-1901,1540,2384 '' '<tspan display="none">H</tspan>H'
sets 'kerning' 0,-1901,2671,2384 '' AV
sets 'or none' 0,-1901,2802,2384 'style="font-kerning:none"' AV
sets 'an anchor' -3080,-1901,3080,2384 'text-anchor="end"' HH
sets 'for each line' -1540,-1901,3080,5384 'text-anchor="middle"' 'H<tspan x="0" dy="3000">HH</tspan>'
sets 'lists of positions, of which the innermost counts' 1,-1901,6539,2384 'x="1 9000"' 'H<tspan x="5000">H</tspan>'
sets 'a turn for each character' -483,0,3924,1540 'rotate="90"' HH
sets 'spacing' 0,-1901,3851,2384 'letter-spacing="10" word-spacing="100"' 'H H'
sets 'a length' 0,-1901,9000,2384 'textLength="9000"' HHH
sets 'that squeezes' 0,-1901,900,2384 'textLength="900" lengthAdjust="spacingAndGlyphs"' HHH
sets 'a baseline' 0,-1192,1540,2384 'dominant-baseline="central"' H
sets 'a shift' 0,-2001,3080,2484 '' 'H<tspan baseline-shift="100">H</tspan>'
sets 'a relative size' 0,-950.5,770,1192 'font-size="50%"' H
sets 'a weight' 0,-1901,1714,2384 'font-weight="bolder"' H
sets 'the shorthand' 0,-950.5,857,1192 'style="font: normal 700 1024px / 2 DejaVu Sans, serif"' H
sets 'beyond ASCII' 0,-1901,2048,2384 '' '&#x2014;&#x200D;'
covers 'lines are boxes of their own' 11014080 "<text $font>H<tspan x='0' dy='3000'>HH</tspan></text>"
is_nothing 'blanks alone' '<text xml:space="preserve"> </text><text/><text visibility="hidden">H</text>'

refuses 'text: the outlines of its letters' "<clipPath id='c'><text>H</text></clipPath><g clip-path='url(#c)'>$square</g>"
refuses 'text.font: the attribute' '<text font="9px serif">H</text>'
refuses 'text: renderers disagree on a word-spacing' '<text word-spacing="5%">H</text>'
refuses 'text: a textPath is not laid out' '<text><textPath href="#p">H</textPath></text>'
refuses 'text.writing-mode: the value "tb"' '<text writing-mode="tb">H</text>'
refuses 'text: U+0633 is of a script' '<text>&#x633;</text>'
refuses 'text: no installed font has the outline of U+10FFFD' '<text>&#x10FFFD;</text>'
refuses 'text: the @font-face "Own"' '<style>@font-face{font-family:"Own"}</style><text font-family="Own">H</text>'
refuses 'flowRoot: could change the drawing' '<flowRoot><flowPara>H</flowPara></flowRoot>'
is_nothing 'unless it is empty' '<flowRoot><flowPara/></flowRoot>'

drawing '<g font-size="8"><text id="p" x="10" y="20">Paris</text><text id="l" x="13" y="22">Lyon</text>' \
    '<text x="8" y="20" text-anchor="end">Metz</text><text x="10" y="60">Nice</text></g>'
expect 'labels on top of each other' 0 'hit overlap a=p b=l' collide scene -f none in.svg
refuses 'text: the clip-path of a span' '<text><tspan clip-path="url(#c)">H</tspan></text>'
refuses 'text: a textLength inside another' '<text textLength="9"><tspan textLength="5">HH</tspan>H</text>'
