#!/usr/bin/env bash
# CSV and TSV, as spreadsheets and programs save them.
. tests/support/testlib.sh
cd "$TMP" || exit

# reads NAME TEXT OUTPUT, refuses NAME TEXT MESSAGE: TEXT has the escapes of printf.
reads() {
    printf '%b' "$2" >t.csv
    expect "$1" 0 "$3" collide shapes t.csv
    equal "and says nothing" '' "$err"
}
refuses() {
    printf '%b' "$2" >t.csv
    expect_error "$1" "$3" collide shapes t.csv
}
refuses_once() {
    refuses "$@"
    equal "in one message" 1 "$(wc -l <<<"$err")"
}

two='{"type":"circle","x":1.5,"y":2,"r":3,"id":"007","note":"1,50"}
{"type":"circle","x":-4,"y":0.25,"r":1,"id":"8","note":"b"}'
clean='id,x,y,r,note\n007,1.5,2,3,"1,50"\n8,-4,0.25,1,b\n'
reads 'commas' "$clean" "$two"
reads 'tabs' 'id\tx\ty\tr\tnote\n007\t1.5\t2\t3\t1,50\n8\t-4\t0.25\t1\tb' "$two"
reads 'semicolons and decimal commas' 'id;x;y;r;note\r\n007;1,5;2;3;1,50\r\n8;-4;0,25;1;b\r\n' "$two"
reads 'tabs and decimal commas' 'id\tx\ty\tr\tnote\r007\t1,5\t2\t3\t1,50\r8\t-4\t"0,25"\t1\tb\r' "$two"
reads 'a BOM and sep=' '\xEF\xBB\xBFsep=|\nid|x|y|r|note\n007|1.5|2|3|1,50\n8|-4|0.25|1|b\n' "$two"
reads 'titles' "Balls of level 3,,,,\n\"Exported: 2026-01-02, 10:30\"\n,,,,\n\n$clean" "$two"
reads 'comments and blank rows' "# balls\n${clean/8,/,,,,\\n\\n# the next\\n8,},,,,\n\x1A" "$two"
reads 'comments after a blank line' "$clean\n# one\n# two\n" "$two"
reads 'any case, and padding' ' ID , X,"Y" , R ,note\n007, 1.5 ,2,3, "1,50"\n8,-4,.25,1e0, b\n' "$two"
reads 'empty columns at the end' "${clean//\\n/,,\\n}" "$two"
reads 'joined files' 'id,x,y,r,note\n007,1.5,2,3,"1,50"\n\xEF\xBB\xBFid,x,y,r,note\n8,-4,0.25,1,b\n' "$two"
reads "NumPy's header" "# $clean" "$two"
printf '%b' "$clean" | iconv -t UTF-16 >wide.csv
expect 'UTF-16' 0 "$two" collide shapes wide.csv
expect 'a pipe that drips' 0 "$two" collide shapes < <(printf '%b' "$clean" | while IFS= read -rN 5 part || [[ $part ]]; do
    printf %s "$part" && sleep 0.01
done)

point='{"type":"point","x":1,"y":2,"id":'
reads 'quotes, line ends and backslashes' 'x,y,id\n1,2,"a ""b""\r\n\\c"\n1,2,5" nail\n' \
    "$point"'"a \"b\"\r\n\\c"}'$'\n'"$point"'"5\" nail"}'
reads 'an id that starts with #' 'id,x,y\n#1,1,2\n' "$point"'"#1"}'
reads 'a column called #' '#,x,y\n9,1,2\n' "$point"'1,"#":"9"}'
reads 'an index without a name' '\tx\ty\n0\t1\t2\n' "$point"'1,"column1":"0"}'
reads 'a name twice' 'n,x,y,n\na,1,2,b\n' "$point"'1,"n":"a","n_4":"b"}'
reads 'latitude first' 'Latitude,Longitude\n2,1\n' "$point"'1,"crs":"EPSG:4326"}'
expect 'each row has the layout of the header' 0 2 collide scene -c - point:1,2 <<<$'x,y,height,lon,lat\n8,8,5,1,2\n8,8,,1,2'
reads 'WKT cells' 'WKT,id\n"LINESTRING (0 0, 1 2)",a\nPOINT (1 2),b\n' \
    '{"type":"polyline","points":[[0,0],[1,2]],"id":"a"}'$'\n'"$point"'"b"}'
reads 'one column needs no quotes' 'wkt\nLINESTRING (0 0, 1 2)\n' '{"type":"polyline","points":[[0,0],[1,2]],"id":1}'
reads 'GeoJSON in a cell' 'id,geometry\nb,"{""type"":""Point"",""coordinates"":[1,2]}"\n' "$point"'"b"}'
reads 'a type for each row' 'type,x,y,r,points,move\npoint,1,2,,,\npolyline,,,,"0,0,1,2","[3,0]"\n' \
    "$point"'1}'$'\n''{"type":"polyline","points":[[0,0],[1,2]],"move":[3,0],"id":2}'
expect '--as' 0 '{"type":"segment","x1":0,"y1":1,"x2":2,"y2":3,"id":1}' \
    collide shapes --as segment <<<$'x1,y1,x2,y2\n0,1,2,3'

reads 'a comma beside semicolons' 'x;y\n1,000;2\n' "$point"'1}'
reads 'a point beside semicolons' 'x;y\n1.000;2\n' "$point"'1}'
reads 'a text has no decimal mark' 'x;y;v\n1,0;2;1.5\n' "$point"'1,"v":"1.5"}'
refuses 'a comma beside commas' 'x,y\n"1,000",2\n' ':2: x: must be one number, found "1,000"; write no thousands'
refuses 'a point among decimal commas' 'x;y\n0,5;1.000\n' ':2: "1.000" has another decimal mark'
expect_error 'commas between tabs that may all group thousands' ':3: the commas of this table' \
    collide shapes <<<$'x\ty\n7\t8\n1,234\t2,500\n980\t12'
expect 'one that cannot settles it' 0 1 collide scene -c - point:1.234,2.5 <<<$'x\ty\n1,234\t2,500\n0,125\t12'
expect 'as does a longitude' 0 1 collide scene -c - point:1.234,2.5 <<<$'lon\tlat\n1,234\t2,500'
expect 'a marked header may come again without its mark' 0 1 collide scene -c - point:1,2 <<<$'# x,y\n1,2\nx,y'
refuses 'or before them' 'x;y\n1.000;2\n0,5;2\n' ':3: "0,5" has another decimal mark than a number on line 2'
refuses 'a row above the header' 'Towns\na,1,2\nid,x,y\nb,1,2' ':2: this row stands above the header'
reads 'a title of several cells' 'Exported,2026-01-02,7\nTowns (2024)\n[draft]\nid,x,y\nb,1,2' "$point"'"b"}'
expect 'a place called Total' 0 'hit touch a=Total b=1' collide scene -f none --id n - point:4,6 <<<$'n,x,y\na,1,2\nb,3,4\nTotal,4,6'
equal 'gets no warning' '' "$err"
expect 'a header long after its title' 0 "$two" collide shapes < <(echo Balls && sleep 0.7 && printf '%b' "$clean")
refuses 'both marks' 'x;y\n1.000,5;2\n' 'x: must be one number, found "1.000,5"'
refuses 'a size under other names' 'x,y,width_px,H (mm)\n1,2,3,4\n' '"width_px" may be a size'
refuses 'or a radius' 'x,y,radius_m\n1,2,3\n' '"radius_m" may be a size'
expect '--as settles that' 0 1 collide scene -c --as point - point:1,2 <<<$'x,y,radius_m\n1,2,3'
expect 'a height alone is data' 0 1 collide scene -c - point:1,2 <<<$'x,y,height_m\n1,2,3'
refuses 'a broken row that starts with #' 'name,x,y\n#1 Pizza, Inc,1,1\n' ':2: the row has 4 cells'
expect 'a comment may hold numbers' 0 1 collide scene -c - point:1,2 <<<$'name,x,y\n# was 3,4,5,6\n#note\na,1,2'
refuses 'an empty radius makes no point' 'x,y,r\n1,2,\n' ':2: r: must be a number, found ""'
refuses 'bad JSON in a cell' 'type,points\npolyline,"[1,2],""x"":[3"\n' ':2: points: expected nothing after'
refuses 'another encoding' 'id,x,y\ncaf\xE9,1,2\n' 'or name its encoding with --encoding'
refuses_once 'a column of the shape twice' 'x,y,X\n1,2,3\n1,2,3\n' 'the column "X" twice'
refuses_once 'unknown columns' 'Towns\nname,east,north\na,1,2\nb,3,4\n' ':2: expected a shape, or a header with columns such as x,y'
refuses_once 'pairs for shapes' 'a,b\n"point:1,2","point:1,2"\n' 'a table of pairs'

for fault in 'a,1|has 2 cells, but the header has 3' 'a,1,2,5|has 4 cells' '"a,1,2|quote in this row is not closed' \
    '"a"b,1,2|goes on after its closing quote'; do
    expect "${fault%|*} loses no other row" 2 "${point}1}"$'\n'"$point"'"c"}'$'\n'"${point}4}" \
        collide shapes <<<$'id,x,y\n,1,2\n'"${fault%|*}"$'\n"c",1,2\n,1,2'
    contains 'and is named' "${fault#*|}" "$(grep ':3: ' <<<"$err")"
done
refuses 'lines count on after a quoted line end' 'id,x,y\n"a\nb",1,2\nc,1,n/a\n' ':4: id "c": y: must be a number'

expect 'pairs' 2 $'hit touch id=01\nerror the row has 2 cells, but the header has 3\nmiss apart id=3' \
    collide batch -f none <<<$'ID;A;B\n01;point:0,0;circle:1,0,1\n2;point:0,0\n3;POINT (9 9);"{""x"":0,""y"":0}"'
expect 'pairs in columns' 0 'hit overlap depth=0.5' \
    collide batch -f depth <<<$'a.x;a.y;a.r;b.x;b.y\n0;0;1;0,5;0'
expect_error 'other names for a and b' 'lacks the columns a and b' collide batch <<<$'p,q\n"point:0,0","point:0,0"'
expect_error 'shapes for pairs' 'needs the columns a and b' collide batch <<<$'x,y\n1,2'
run collide check --json <<'END'
id;a;b;expect;expect.distance;expect_hit;expect.closest;expect.depth
1;point:0,0;point:0.5,0;"{""hit"":false}";;;;
2;point:0,0;point:0.5,0;;0,5;FALSE;0,0,0.5,0;null
3;point:0,0;point:0.5,0;;0,25;;;
END
contains 'expectations' '"line":4,"id":"3","field":"distance","expected":"0.25","actual":0.5}'$'\n''{"passed":2,"failed":1}' "$out"

expect 'ids that look like a header' 0 $'hit touch id=x,y,r\nhit touch id=a' \
    collide batch -f none <<<$'x,y,r point:0,0 point:0,0\na\tpoint:0,0\tpoint:0,0'
expect 'an unknown header over lines of pairs' 2 1 collide batch -c <<<$'name\tone\tother\nc\tpoint:0,0\tpoint:0,0'
reads 'a comment that looks like one' '# x,y\npoint:1,2\n' "${point}1}"
titled='Pairs\nid,a,b\np,POINT (0 0),POINT (0 0)\n'
printf '%b' "$titled" >titled.csv
expect 'pairs below a title' 0 'hit touch id=p' collide batch -f none titled.csv
expect "a spreadsheet's title on a pipe" 0 'hit touch id=p' collide batch -f none < <(sed '1s/$/,,/' titled.csv)
expect 'any other is answered as a bad pair, and loses no row' 2 1 collide batch -c < <(cat titled.csv)
coproc ASKED { collide batch 2>/dev/null; }
echo 'no pair' >&"${ASKED[1]}"
IFS= read -rt 20 answer <&"${ASKED[0]}"
contains 'a bad first line is answered, though it could be a title' 'error ' "${answer-}"
input=${ASKED[1]}
exec {input}>&-
wait
coproc NUMBERS { collide batch --as point -f none; }
echo 'first 1,2 1,2' >&"${NUMBERS[1]}"
IFS= read -rt 20 answer <&"${NUMBERS[0]}"
equal 'and so are bare numbers' 'hit touch id=first' "${answer-}"
