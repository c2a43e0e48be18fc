# Throughput by number length. Column 6 is 0 for the mixed lengths, which no line joins.
entries = |name|
eval keyed
eval frame
set xrange [0.4:|digits| + 0.5]
set xtics nomirror out scale 0.5 1 format ""
set for [j=1:|digits|] label digits[j] at first j, graph 0 center offset 0,-1.1
set label "digits in each number" at graph 0.5, graph 0 center offset 0,-2.3

plot for [i=1:|name|] $data using 2:(only(i, $6 > 0 ? $3 : NaN)) with lines \
       linecolor rgb colour(i) linewidth 1.5 dashtype 1 + dashed[i] notitle, \
     for [i=1:|name|] $data using 2:(only(i, $3)):4:5 with yerrorbars linecolor rgb colour(i) pointtype 0 notitle, \
     for [i=1:|name|] $data using 2:(only(i, $3)) with points \
       linecolor rgb colour(i) pointtype marker(i) pointsize 0.6 title name[i]
