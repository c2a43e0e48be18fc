# Each program's time by activity. A row runs from column 6 to column 7, and column 8 is its activity.
entries = int(parts)
eval keyed
eval named_rows
eval frame
set for [i=1:|name|] label total[i] at screen 1 - edge / width, first i - 0.2 right front boxed
unset grid
set xrange [0:longest]
set xtics nomirror out scale 0.5
set xlabel "CPU time (ms)" offset 0,0.9

array activity[7] = ["start-up", "reading", "computing", "allocation", "page faults", "writing", "not divided"]
array shades[7] = [0x9AA5B1, 0xF2C14E, 0x3D5A80, 0xCC79A7, 0xD55E00, 0x009E73, 0xE0E3E7]

plot for [p=1:entries] $data using (column(8) == p ? column(6) : NaN):1:6:7:(mark($1) - 0.15):(mark($1) + 0.2) \
       with boxxyerror fillstyle solid noborder linecolor rgb shades[p] title activity[p]
