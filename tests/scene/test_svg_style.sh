#!/usr/bin/env bash
# CSS in SVG: the cascade, selectors, variables and transforms, and the rules that are not applied.
. tests/scene/svg_checks.sh

styled() {
    drawing "<g id='top' fill='gray' color='teal'><g class='in'><title/><desc/>" \
        "<rect id='r' class='a  b w-1/2' data-k='en-GB x' $unit ${2-}/></g></g><style>$1</style>"
}

# fills NAME EXPECTED SHEET [ATTRIBUTES]
fills() {
    styled "$3" "${4-}"
    contains "$1" "\"fill\":\"$2\"" "$(collide shapes in.svg 2>&1)"
}

# ---- The cascade ----

fills 'a fill is inherited' gray ''
fills 'an attribute beats that' red '' 'fill="red"'
fills 'any rule beats an attribute' blue '*{fill:blue}' 'fill="red"'
fills 'a class beats an element' red '.b{fill:red} g g rect{fill:blue}'
fills 'an id beats classes' red '#top rect{fill:red} rect.a.b{fill:blue}'
fills 'the later rule wins' red '.b{fill:blue} .x, .a { FILL : red ; }'
fills 'style beats rules' red '#r{fill:blue}' 'style="fill:tan;fill:/* ; */red"'
fills 'but not important ones' red 'rect{fill:red !important}' 'style="fill:blue"'
fills 'inherit' gray '.a{fill:inherit}' 'fill="red"'
fills 'currentColor' teal '' 'fill="currentColor"'
fills 'an invalid value is passed over' gray '.a{fill:#12}' 'fill="null" stroke-miterlimit="0"'
fills 'CDATA, comments, strings and at-rules' red \
    '<![CDATA[@font-face{src:url(a;b)} /* .a{} > */ .a{content:"};"} @media screen{.a{fill:red}} @media print{.a{fill:none}}]]>'

for selector in '#top rect' '#top>*>.a' ':root .in > rect' 'desc + rect' 'title~rect' '[data-k]' '[data-k="en-GB x"]' \
    '[data-k~=x]' '[data-k|=en]' "[data-k^='e']" '[data-k$=" x"]' '[data-k*=GB]' 'rect:last-child' 'rect:not(.c)' '.w-1\/2'; do
    fills "$selector matches" red "$selector{fill:red}"
done
for selector in circle.a .a.c .ab '#top > rect' 'title + rect' 'rect g' 'rect[data-j]' '[data-k=en]' '[data-k~=en]' \
    '[data-k|=e]' '[data-k*=gb]' rect:first-child 'rect:not(.a)' rect:hover rect::before; do
    fills "$selector does not" gray "$selector{fill:red}"
done

# ---- Variables ----

fills 'a variable is inherited' red ':root{--c:blue} .in{--c:red} rect{fill:var(--c)}'
fills 'it has a fallback' red '' 'fill="var(--c, var(--d, red))"'
fills 'it refers to those of its own element' red '#top{--c:var(--d);--d:red} rect{--d:blue;fill:var(--c)}'
fills 'one that loops has no value' gray 'rect{--c:var(--d);--d:var(--c);fill:var(--c)}' 'fill="red"'
lies 'it may be part of a value' 3,0,2,1 "<rect $unit style='--x:3px;transform:translate(var(--x))'/>"

# ---- Transforms ----

lies 'translate, rotate, scale and transform, in that order' 7,2,3,4 \
    "<rect $unit style='transform:translateX(1px);scale:2 300%;rotate:90deg;translate:10px 0'/>"
gives 'the fill-box of a group' rect rect=0,5,4,2,rect=28,13,12,12 \
    "<g style='transform-box:fill-box;transform-origin:center;scale:2'><rect x='10' y='10' $unit/><circle cx='27' cy='17' r='3'/></g>"
lies 'percentages of the fill-box' 8,0,2,1 "<rect x='4' $unit style='transform-box:fill-box;translate:200%'/>"
lies 'the stroke-box' -1,-1,8,6 "<rect $unit stroke='red' stroke-width='2' style='transform-box:stroke-box;scale:2'/>"
covers 'path data in CSS' 8 "<path d='M0 0H1V1' style='d:path(\"M0 0H4V4\")'/>"

# ---- What is not applied ----

# doubts SHEET MESSAGE
doubts() {
    styled "$1"
    expect_error "$1" "$2" collide shapes in.svg
}

doubts 'rect:nth-child(3){display:none}' 'id "r": rect.display: the rule "rect:nth-child(3)" could change the shape'
doubts '.in{display:none} @supports (a:b){.in{display:block}}' 'g.display: the rule "@supports (a:b)"'
doubts '@media (min-width:9px){.a{stroke:red}}' 'rect.stroke: the rule'
doubts '@media (min-width:9px){:root{--c:none}} rect{fill:var(--c,red)}' 'rect.fill: the rule'
doubts '@media (min-width:9px){:root{--d:none}} rect{display:var(--d)}' 'rect.display: the rule'
doubts '@keyframes k{to{rotate:1turn}} .a{animation:k 1s}' 'rect.rotate: the animation'
doubts '.a{offset-path:path("M0 0H9")}' 'rect.offset-path: the value'
doubts '@import "more.css";' 'more.css'
doubts '.in{rect{display:none}}' 'nested'
fills 'another colour is the same shape' gray '@media (prefers-color-scheme:dark){rect{fill:#fff}}'
fills 'also in a variable' red ':root{--c:red} @media (prefers-color-scheme:dark){:root{--c:#fff}} rect{fill:var(--c)}'
fills 'a doubt that loses is none' red 'rect:nth-child(3){fill:none} #r{fill:red}'
fills 'nor is one about another element, or about text' gray 'circle:nth-child(3){fill:none} :nth-child(3){font-size:9px}'
fills 'nor an animation of dashes' gray '@keyframes k{to{stroke-dashoffset:0}} .a{animation:k 1s}'
refuses 'circle.r: ' '<style>@media (min-width:9px){g{font-size:9px}}</style><g><circle r="1em"/></g>'
lies 'a prefixed transform' 5,0,2,1 "<rect $unit style='-webkit-transform:translate(5px,0)'/>"
refuses 'circle.r: the animation' '<circle r="1"><animate attributeName="r" to="2"/></circle>'
refuses 'id "c": circle.transform: the animation' '<circle id="c" r="1"/><animateMotion href="#c"/>'
covers 'an animated colour' 2 "<rect $unit><animate attributeName='fill' values='red;blue'/></rect>"
echo "<?xml-stylesheet href='sheet.css'?><svg>$square</svg>" >in.svg
expect_error 'a linked sheet' sheet.css collide shapes in.svg
