# The batch job on upright rects, less the normal, the depth and the point.
def larger($p; $q): if $p > $q then $p else $q end;
def smaller($p; $q): if $p < $q then $p else $q end;

larger(.a.x; .b.x) as $x
| larger(.a.y; .b.y) as $y
| (smaller(.a.x + .a.w; .b.x + .b.w) - $x) as $w
| (smaller(.a.y + .a.h; .b.y + .b.h) - $y) as $h
| if $w > -1e-9 and $h > -1e-9
  then {id, hit: true, rect: {x: $x, y: $y, w: $w, h: $h}}
  else {id, hit: false, distance: hypot(smaller($w; 0); smaller($h; 0))}
  end
