# Row by row, one time over another.
row_height = 36
eval named_rows
eval frame
eval row_notes
unset key
unset grid
cut = 1
eval row_line." linecolor rgb faint"

plot for [i=1:|name|] $data using (only(i, $3)):(mark($1)):4:5 with xerrorbars \
       linecolor rgb colour(i) pointtype marker(i) pointsize 0.8, \
     $data using (rough($3)):(mark($1)) @ring
