# Each step's bar by cause. A part runs from column 6 to column 7, and column 8 is its place in cause[].
entries = int(sum [p=1:|cause|] (cause[p] ne ""))
eval keyed
eval named_rows
eval frame
set for [i=1:|name|] label total[i] at screen 1 - edge / width, first i - 0.2 right front boxed
unset grid
set xrange [0:100]
set xtics nomirror out scale 0.5 20
set xlabel "share of the slower one's CPU time (%)" offset 0,0.9

array shades[11] = [0x0072B2, 0xF2C14E, 0x009E73, 0x56B4E9, 0xD55E00, 0xCC79A7, 0x7B3294, 0x000000, 0x8C6D31, 0x888888, 0xE0E3E7]

plot for [p=1:|cause|] $data using (column(8) == p ? column(6) : NaN):1:6:7:(mark($1) - 0.15):(mark($1) + 0.2) \
       with boxxyerror fillstyle solid noborder linecolor rgb shades[p] title cause[p]
