# Shared by every figure. headroom puts the variables and $data before this, and one script after.
#
#   heading[], subheading[], footer[]   lines of text
#   name[i], style[i], dashed[i]        of series i
#   $data                               series, x, y, low y, high y, three columns of the figure's own, and 1 if y has no interval
#   note[row]                           text for each row of $data
#
# A page lets its reader hide a line plot's series and ask for its points. For that, such a script draws
# in rounds of `for [i=1:|name|]` and nothing else, and the last round has a marker for every point.

# Okabe and Ito's colours, which stay distinct with colour blindness.
array colours[8] = [0xD55E00, 0xE69F00, 0x009E73, 0x0072B2, 0xCC79A7, 0x56B4E9, 0x000000, 0x888888]
array markers[9] = [5, 7, 9, 11, 13, 15, 6, 4, 8]
colour(i) = colours[style[int(i)] % |colours| + 1]
marker(i) = markers[style[int(i)] % |markers| + 1]
only(i, value) = column(1) == i ? value : NaN
rough(value) = column(9) > 0 ? value : NaN
row_note(row) = note[int(row) + 1]

# As wide as a phone, so that no figure is ever shrunk until it cannot be read.
width = 400.0
edge = 10
alarm = "#B00020"
faint = "#555555"
ink = "#1C1F23"

# A script sets these, in pixels, and then evaluates `frame`.
plot_height = 250
above = 10  # between the text and the plot
below = 50  # for the axis, and any key
left_margin = 62
right_margin = 18

text_height = 8 + 19 * |heading| + 15 * |subheading|
footer_height = 8 + 14 * |footer|
frame = 'height = 1.0 * text_height + above + plot_height + below + footer_height; \
  set terminal svg size width,height dynamic noenhanced font "sans-serif,12" background "white"; \
  set lmargin at screen left_margin / width; set rmargin at screen 1 - right_margin / width; \
  set tmargin at screen 1 - (text_height + above) / height; \
  set bmargin at screen (below + footer_height) / height; \
  set for [i=1:|heading|] label heading[i] at screen edge / width, 1 - (19 * i - 2) / height font "sans-serif Bold,14"; \
  set for [i=1:|subheading|] label subheading[i] at screen edge / width, 1 - (19 * |heading| + 15 * i) / height \
    textcolor rgb faint; \
  set for [i=1:|footer|] label footer[i] at screen edge / width, (footer_height - 14 * i + 2) / height \
    font ",11" textcolor rgb faint; \
  set key at screen 0, (footer_height + below - 52) / height left top vertical Left reverse samplen 1 maxrows key_rows'

# For a key of this many entries under the plot.
key_rows = 1
keyed = 'key_rows = (entries + 1) / 2; below = below + 4 + 17 * key_rows'

# For a figure with one row a series. Its name and its note stand over its marks, which go at mark(i).
row_height = 40
mark(i) = i + 0.17
named_rows = 'plot_height = row_height * |name|; left_margin = edge + 4; right_margin = edge + 4; \
  set yrange [|name| + 0.5:0.5]; unset ytics; set border 1 linecolor rgb faint; \
  set for [i=1:|name|] label name[i] at screen edge / width, first i - 0.2 front boxed'
row_notes = 'set for [i=1:|name|] label note[i] at screen 1 - edge / width, first i - 0.2 right front boxed; \
  set for [i=1:|name|] arrow from graph 0, first mark(i) to graph 1, first mark(i) nohead back linecolor rgb "#DDDDDD"'

# An upright line at x = `cut` for such a figure, which leaves gaps for the text.
row_line = 'set for [i=1:|name|] arrow from first cut, mark(i) - 0.19 to first cut, mark(i) + 0.36 nohead'
ring = 'with points linecolor rgb faint pointtype 6 pointsize 2 notitle'

set style textbox opaque noborder margins 0.2,0.2
set border 3 linecolor rgb faint
set grid linetype 1 linecolor rgb "#E6E6E6"
set errorbars 0.6
set xtics offset 0,0.25
