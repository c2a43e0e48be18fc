# Count the pairs i < j with a[i] > a[j].
# The input is N, and then N numbers from 1 to 10^9. The output is that count.
time_limit: 0.5 # seconds
memory_limit: 64 MiB
n: 300000 # the largest N that the generators are asked for
