# Prints the polynomial in src/kernels/normal_tail.h. Needs Rmpfr.
#
# With hazard(x) = dnorm(x) / pnorm(-x), the function (x + 4) * (hazard(x) - x)
# is smooth in t = (x - 4) / (x + 4) on [-1, 1], which covers every x >= 0.
# It is interpolated at Chebyshev nodes in 400-bit arithmetic.
suppressMessages(library(Rmpfr))
bits <- 400
invisible(.mpfr_erange_set("Emin", -2^40))
size <- 30
half_turn <- Const("pi", bits)

angle <- half_turn * (seq_len(size) - 0.5) / size
x <- 4 * (1 + cos(angle)) / (1 - cos(angle))
hazard <- sqrt(2 / half_turn) * exp(-x^2 / 2) / erfc(x / sqrt(mpfr(2, bits)))
target <- (x + 4) * (hazard - x)

current <- mpfr(c(1, numeric(size - 1)), bits)
previous <- current[c(size, seq_len(size - 1))]
powers <- -current * sum(target) / size
for (degree in seq_len(size) - 1) {
  powers <- powers + current * 2 * sum(target * cos(degree * angle)) / size
  following <- 2 * current[c(size, seq_len(size - 1))] - previous
  previous <- current
  current <- following
}
cat(sprintf("%.17g", asNumeric(powers)), sep = ", ", fill = 80)
