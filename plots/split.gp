# Start-up, reading and solving (columns 6 to 8), as shares of the whole run (column 3).
entries = 4
eval keyed
eval named_rows
eval frame
eval row_notes
unset grid
set xrange [0:100]
set xtics nomirror out scale 0.5 20
set xlabel "share of the run's CPU time (%)" offset 0,0.9

# Parts measured alone may add up to a little more than the whole.
whole(dummy) = column(3) > column(6) + column(7) + column(8) ? column(3) : column(6) + column(7) + column(8)
upto(part) = part > 3 ? 100 : 100 * (sum [k=1:part] column(5 + k)) / whole(0)
array parts[4] = ["start-up", "reading", "solving", "the rest"]
array shades[4] = [0x9AA5B1, 0xF2C14E, 0x3D5A80, 0xE9ECEF]

plot for [p=1:4] $data using (upto(p)):1:(upto(p - 1)):(upto(p)):(mark($1) - 0.15):(mark($1) + 0.2) with boxxyerror \
       fillstyle solid noborder linecolor rgb shades[p] title parts[p]
