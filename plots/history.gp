# A program's costs over the commits. A row whose first extra column is 1 is a commit without a cost.
#
#   step_commit[], step_place[], step_label[]   from 2 on: where a step is, and where its label stands
entries = |name|
eval keyed
above = |step_label| > 1 ? 74 : 10
plot_height = 190
eval frame
set xrange [0.5:commits + 0.5]
set xtics nomirror out scale 0.5,0 int(ceil(commits / 8.0))
set xlabel "commit, from the oldest" offset 0,0.9
elbow = 1 + 12.0 / plot_height
set for [i=2:|step_label|] arrow from first real(step_commit[i]), graph 0 to first real(step_commit[i]), graph 1 \
  nohead back dashtype 3 linecolor rgb faint
set for [i=2:|step_label|] arrow from first real(step_commit[i]), graph 1 to graph real(step_place[i]), graph elbow \
  nohead linecolor rgb faint
set for [i=2:|step_label|] label step_label[i] at graph real(step_place[i]), graph elbow + 0.015 \
  rotate by 90 left font "monospace,11"

plot for [i=1:|name|] $data using 2:(only(i, $6 == 0 ? $3 : NaN)) with steps linecolor rgb colour(i) linewidth 1.5 notitle, \
     for [i=1:|name|] $data using 2:(only(i, $3)) with points \
       linecolor rgb colour(i) pointtype marker(i) pointsize 0.5 title name[i]
