# Time against memory for every pair. Column 6 marks the default reader.
eval frame
set object rectangle from graph 0, 0 to first memory_limit, time_limit behind \
  fillcolor rgb "#EEF7EE" fillstyle solid noborder
set arrow from graph 0, first time_limit to first memory_limit, time_limit nohead linecolor rgb alarm
set arrow from first memory_limit, graph 0 to first memory_limit, time_limit nohead linecolor rgb alarm
set label box_label at first memory_limit, graph 0 right offset -0.6,0.7 font ",12" textcolor rgb alarm

plot for [i=1:|name|] $data using 2:(only(i, $3)):4:5 with yerrorbars \
       linecolor rgb colour(i) pointtype 0 notitle, \
     for [i=1:|name|] $data using 2:(only(i, $3)):($6 > 0 ? 1.35 : 0.7) with points \
       linecolor rgb colour(i) pointtype marker(i) pointsize variable title name[i], \
     $data using 2:3:(row_note($0)) with labels left offset 1.3,0 font ",11" \
       textcolor rgb faint notitle
