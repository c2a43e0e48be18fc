# Time against N. A dashed series is an older run's, and has no entry of its own in the key.
left_margin = 116 # for ticks down to 0.00001
eval frame
set arrow from graph 0, first time_limit to graph 1, first time_limit nohead linecolor rgb alarm
set label time_limit_label at graph 0, first time_limit offset 0.6,0.6 textcolor rgb alarm
set arrow from first statement_length, graph 0 to first statement_length, graph 1 nohead dashtype 3 linecolor rgb faint
set label "statement's N" at first statement_length, graph 0 right offset -0.5,0.7 font ",12" textcolor rgb faint

plot for [i=1:|name|] $data using 2:(only(i, $3)) with lines \
       linecolor rgb colour(i) linewidth 1.5 dashtype 1 + dashed[i] notitle, \
     for [i=1:|name|] $data using 2:(only(i, $3)):4:5 with yerrorbars \
       linecolor rgb colour(i) pointtype marker(i) pointsize (dashed[i] ? 0.35 : 0.75) title (dashed[i] ? "" : name[i])
