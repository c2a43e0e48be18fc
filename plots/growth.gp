# The cost of one value against N. A dashed series is an older run's, and has no entry in the key.
entries = sum [i=1:|name|] 1 - dashed[i]
entries = int(entries)
eval keyed
eval frame
if (statement_length > 0) {
  set arrow from first statement_length, graph 0 to first statement_length, graph 1 nohead dashtype 3 linecolor rgb faint
  set label "statement's N" at first statement_length, graph 1 right offset -0.4,-0.5 font ",11" textcolor rgb faint
}
do for [i=1:int(caches)] {
  set arrow from first cache_length[i], graph 0 to first cache_length[i], graph 1 nohead dashtype 2 linecolor rgb faint
  set label cache_name[i] at first cache_length[i], graph 1 right offset -0.4,-0.5 font ",11" textcolor rgb faint
}
plot for [i=1:|name|] $data using 2:(only(i, $3)) with lines \
       linecolor rgb colour(i) linewidth 1.5 dashtype 1 + dashed[i] notitle, \
     for [i=1:|name|] $data using 2:(only(i, $3)):4:5 with yerrorbars linecolor rgb colour(i) pointtype 0 notitle, \
     for [i=1:|name|] $data using 2:(only(i, rough($3))) with points linecolor rgb faint pointtype 6 pointsize 1.2 notitle, \
     for [i=1:|name|] $data using 2:(only(i, $3)) with points \
       linecolor rgb colour(i) pointtype marker(i) pointsize (dashed[i] ? 0.3 : 0.6) title (dashed[i] ? "" : name[i])
