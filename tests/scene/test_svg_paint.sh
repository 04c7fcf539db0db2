#!/usr/bin/env bash
# An SVG element is what is painted: fills, strokes, clips and boxes; and under --cut, what a cutter makes.
. tests/scene/svg_checks.sh

# ---- Paint ----

for paint in 'fill="none"' 'fill="transparent"' 'fill="#1230"' 'fill="#11223300"' 'fill="rgba(1, 2, 3, 0.0)"' \
    'fill="hsl(1 2% 3% / 0%)"' 'fill-opacity="0"' 'opacity="0"' 'fill="currentColor" color="transparent"' \
    'fill="url(#gone)"' 'fill="url(#gone) none"' 'fill="url(#clear)"' 'fill="url(#heir)"' 'fill="context-fill"' \
    'fill="none" stroke="red" stroke-width="0"' 'fill="none" stroke="red" stroke-opacity="0"'; do
    is_nothing "$paint" "<rect $unit $paint/><linearGradient id='heir' href='#clear'/>
        <linearGradient id='clear'><stop stop-opacity='0'/><stop stop-color='#0000'/></linearGradient>"
done
for paint in 'fill="#000"' 'fill="#000000"' 'fill="rgb(0,0,0)"' 'opacity="0.01"' 'fill="url(#gone) red"' 'fill="url(#fade)"' \
    'fill="light-dark(red,blue)"' 'mask="url(#m)" filter="blur(9px)"'; do
    covers "$paint" 2 "<rect $unit $paint/><linearGradient id='fade'><stop stop-opacity='0'/><stop/></linearGradient>"
done
is_nothing 'a pattern of no size' "<pattern id='p'>$square</pattern><rect $unit fill='url(#p)'/>"
covers 'a pattern' 2 "<pattern id='p'>$square</pattern><pattern id='q' href='#p' $unit/><rect $unit fill='url(#q)'/>"
is_nothing 'a transparent group' "<g opacity='0'><rect $unit opacity='1'/></g>"
is_nothing 'a fill with no area' '<line x2="9"/><path d="M0 0H9"/><circle r="0" stroke="red"/>'
lies 'nor does part of one count' 0,0,9,9 '<path d="M0 0H9V9Z M20 0H30"/>'
covers 'the paint of a use' 2 "<defs><rect id='r' $unit fill='context-stroke' stroke='none'/></defs><use href='#r' stroke='red'/>"
refuses 'rect.fill: "a.svg#g" is in another file' "<rect $unit fill='url(a.svg#g)'/>"
refuses 'rect.fill: cannot tell whether' "<rect $unit fill='rgb(0 0 0 / calc(1 - 1))'/>"
covers 'an image is its box' 2 "<image href='none.png' fill='none' stroke='red' $unit/>"
covers 'so is a foreign object' 2 "<foreignObject $unit>$square</foreignObject>"

# ---- Strokes ----

pen='fill="none" stroke="red" stroke-width="2"'
corner='d="M0 0H10V10"'
covers 'a miter and butt caps' 40 "<path $corner $pen stroke-dasharray='1 1' marker-end='url(#m)'/>"
covers 'a miter beyond its limit' 39.5 "<path $corner $pen stroke-miterlimit='1.4'/>"
covers 'round caps and joins' 42.926991 "<path $corner $pen stroke-linecap='round' stroke-linejoin='round'/>"
covers 'square caps and a bevel' 43.5 "<g stroke-linecap='square' stroke-linejoin='bevel'><path $corner $pen/></g>"
covers 'a dot' 3.141593 "<path d='M1 1z' $pen stroke-linecap='round'/>"
is_nothing 'which butt caps do not draw' "<path d='M1 1z' $pen/>"
covers 'a ring' 62.831853 "<circle r='5' $pen/>"
covers 'a fill and its stroke' 113.097336 "<circle r='5' stroke='red' stroke-width='2'/>"
covers 'with bevelled corners' 10 "<rect $unit stroke='red' stroke-width='2' stroke-linejoin='bevel'/>"
lies 'a stroke is transformed with its path' -3,-1,36,2 "<path d='M0 0H10' $pen stroke-linecap='square' transform='scale(3 1)'/>"
lies 'unless it does not scale' 0,-1,30,2 "<path d='M0 0H10' $pen vector-effect='non-scaling-stroke' transform='scale(3)'/>"
lies 'a width in ems is inherited as a length' 0,-2,9,4 "<g font-size='4' stroke-width='1em'><line x2='9' stroke='red' font-size='9'/></g>"
gives 'each copy has its own stroke' rect rect=0,-1,11,11,rect=20,-1,11,11,rect=0,-2,12,12,rect=0,-2,22,22 \
    "<defs><path id='p' $corner/></defs><g $pen><use href='#p'/><use href='#p' x='20'/><use href='#p' stroke-width='4'/>
    <use href='#p' transform='scale(2)'/></g>"
refuses 'path: stroke-linejoin: arcs' "<path $corner $pen stroke-linejoin='arcs'/>"

# ---- Clips ----

# clips NAME AREA CLIP_ATTRIBUTES CLIP_CONTENT
clips() {
    covers "$1" "$2" "<clipPath id='c' $3>$4</clipPath><clipPath id='left'><rect width='1' height='99'/></clipPath>
        <g clip-path='url(#c)'>$square</g>"
}

clips 'a clip path is its bare geometry' 3.141593 '' "<circle r='2' $pen opacity='0'/>"
clips 'the union of it' 3 '' "<rect $unit/><rect x='1' $unit/><g>$square</g><rect width='9' height='9' display='none'/>"
clips 'by the clip-rule' 72 'clip-rule="evenodd"' '<path d="M0 0H9V9H0Z M3 3H6V6H3Z"/>'
clips 'with its transform' 8 'transform="scale(2)"' "<rect $unit/>"
clips 'in units of the bounding box' 25 'clipPathUnits="objectBoundingBox"' '<rect width=".5" height=".5"/>'
clips 'clipped itself' 1 'clip-path="url(#left)"' "<rect $unit/>"
clips 'or in part' 3 '' "<rect $unit clip-path='url(#left)'/><rect y='5' $unit/>"
clips 'holding a copy' 2 '' "<use href='#r' x='1'/><defs><rect id='r' $unit/></defs>"
covers 'an address that names nothing clips nothing' 2 "<rect $unit clip-path='url(#gone)'/>"
is_nothing 'an empty clip path' "<clipPath id='c'/><rect $unit clip-path='url(#c)'/>"
is_nothing 'one that only touches' "<clipPath id='c'><rect x='2' $unit/></clipPath><rect $unit clip-path='url(#c)'/>"
gives 'it moves with each element' rect rect=0,0,2,1,rect=20,0,2,1 "<clipPath id='c'><rect $unit/></clipPath>
    <g clip-path='url(#c)'>$square</g><g clip-path='url(#c)' transform='translate(20)'>$square</g>"
covers 'a viewport clips' 50 "<svg width='5'>$square</svg>"
covers 'unless it overflows' 100 "<svg width='5' overflow='visible'>$square</svg>"
covers 'the page does not' 2 "<rect x='-9' $unit/>"
refuses 'rect: clip-path: only a clipPath' "<rect $unit clip-path='circle(1px)'/>"
refuses 'rect: clip-path: "#c" leads back' "<clipPath id='c'><rect $unit clip-path='url(#c)'/></clipPath><g clip-path='url(#c)'>$square</g>"

drawing "<clipPath id='c'><circle cx='9' r='9'/></clipPath>" \
    "<path d='M0 0C30 9 -9 9 20 0a4 2 0 1 1 3 3' $pen stroke-linecap='round' clip-path='url(#c)' transform='skewX(9)'/>"
collide shapes in.svg >printed.jsonl
expect 'a stroked and clipped element reads back' 0 'hit overlap b=1 iou=1' collide -p 9 -f iou @in.svg @printed.jsonl

# ---- Cutting ----

options=(--cut)
covers 'a cutter ignores paint, text and images' 2 "<rect $unit $pen opacity='0'/><text>a</text><image/>"
is_nothing 'but not what is hidden' "<rect $unit display='none'/><rect $unit visibility='hidden'/>"
covers 'loose lines are joined' 9.570796 '<line x2="4"/><path d="M0 2H4"/><polyline points="0,0 0,2"/><path d="M4 0a1 1 0 0 1 0 2"/>'
gives 'to 1e-5 of the page' area area=8, '<path d="M0 0H4V4L0.001 0.001"/><path d="M0 9H4V13L0.002 9.002"/>'
gives 'within a group' area , '<g><path d="M0 0H4V4"/></g><g><path d="M0 0V4H4"/></g>'
lies 'an outline with no area is still cut' 0,0,9,0 '<path d="M0 0H9Z"/>'
lies 'and one smaller than a joint' 9,0,0.0001,0.0001 '<rect width=".0001" height=".0001" transform="translate(9)"/>'
covers 'a hole, whatever the fill-rule' 72 '<path d="M0 0H9V9H0Z M3 3H6V6H3Z"/>'
gives 'which must be of the same element' area area=81,area=9 '<path d="M0 0H9V9H0Z"/><path d="M3 3H6V6H3Z"/>'
lies 'a clip path cuts a line' 0,0.5,2,0 "<clipPath id='c'><rect $unit/></clipPath><path d='M-9 .5H9' clip-path='url(#c)'/>"
drawing '<path id="p" d="M0 0H4V4Z M9 0H12 M20 0H24"/><path id="q" d="M24 0V4L20 0"/><circle id="c" r="1"/>'
equal 'the names of parts' 'p p#2 p#3 c' "$(picked)"
