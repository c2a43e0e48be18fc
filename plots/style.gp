# Shared by every figure. headroom puts the variables and $data before this, and one script after.
#
#   heading, subheading, footer    text
#   name[i], style[i], dashed[i]   of series i
#   $data                          series, x, y, low y, high y, and three columns of the figure's own
#   note[row]                      text for each row of $data

# Okabe and Ito's colours, which stay distinct with colour blindness.
array colours[8] = [0xD55E00, 0xE69F00, 0x009E73, 0x0072B2, 0xCC79A7, 0x56B4E9, 0x000000, 0x888888]
array markers[9] = [5, 7, 9, 11, 13, 15, 6, 4, 8]
colour(i) = colours[style[int(i)] % |colours| + 1]
marker(i) = markers[style[int(i)] % |markers| + 1]
only(i, value) = column(1) == i ? value : NaN
row_note(row) = note[int(row) + 1]

width = 880.0
glyph = 7.4  # the width of an average character
alarm = "#B00020"
faint = "#555555"

# A script sets the height and the margins, in pixels, and then evaluates this.
frame = 'set terminal svg size width,height dynamic noenhanced font "sans-serif,13" background "white"; \
  set lmargin at screen left_margin / width; set rmargin at screen 1 - right_margin / width; \
  set tmargin at screen 1 - top_margin / height; set bmargin at screen bottom_margin / height; \
  set label heading at screen 16 / width, 1 - 24 / height font "sans-serif Bold,17"; \
  set label subheading at screen 16 / width, 1 - 47 / height font ",12" textcolor rgb faint; \
  set label footer at screen 16 / width, 14 / height font ",11" textcolor rgb faint'
height = 500.0
top_margin = 74
bottom_margin = 100
left_margin = 104
right_margin = 70 + glyph * name_width

# For a figure with one row a series, named on the left.
named_rows = 'height = top_margin + bottom_margin + row_height * |name|; left_margin = 28 + glyph * name_width; \
  set yrange [|name| + 0.5:0.5]; unset ytics; unset key; \
  set for [i=1:|name|] label name[i] at graph 0, first i right offset -1,0'

set border 3 linecolor rgb faint
set grid linetype 1 linecolor rgb "#E6E6E6"
set key at graph 1.01, 1 left top Left reverse samplen 2 spacing 1.3
set errorbars 0.6
