# A heat map of implementation by input. With many inputs there is room only for the colours.
# Column 6 is the time limit of the cell.
row_height = 46
above = 14 + 5.6 * shape_width
below = 6
eval named_rows
right_margin = 32
eval frame
unset key
unset border
unset grid
unset xtics
unset colorbox
set xrange [0.5:|shape| + 0.5]
set for [j=1:|shape|] label shape[j] at first j, graph 1 left rotate by 68 offset 0,0.3 font ",11"
set palette defined (0 "#FFF8DC", 1 "#FDE3A7", 2 "#F4A261")
set cbrange [log(least) - 0.01:log(most) + 0.01]

plot $data using 2:(mark($1) + 0.06):(0.48):(0.23):(log($3)) with boxxyerror fillstyle solid noborder fillcolor palette, \
     $data using ($3 >= $6 ? $2 : NaN):(mark($1) + 0.06):(0.48):(0.23) with boxxyerror fillstyle solid noborder fillcolor rgb alarm, \
     $data using 2:(mark($1) + 0.06):(|shape| <= 10 ? row_note($0) : $3 >= $6 ? "!" : ""):($3 >= $6 ? 0xFFFFFF : 0) \
       with labels font ",11" textcolor rgb variable
