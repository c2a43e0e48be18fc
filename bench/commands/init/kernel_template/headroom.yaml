# The input is N, and then N numbers from 1 to N. Count the pairs i < j with a[i] > a[j].
n: 10000 # the largest N that the generators are asked for
reference: every_pair.c # the other kernels must give the same digest as this one
