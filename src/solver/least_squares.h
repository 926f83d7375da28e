// Ordinary and weighted least squares.
#pragma once

#include "solver/conditioning.h"

namespace socreg {

struct LeastSquares {
  Conditioned conditioned;
  Vector coefficients;  // 0 where aliased
  double residual_squares;
  // The response's sum of squares, about its mean if there is an intercept.
  double total_squares;
  // What each working column adds to the regression sum of squares, in turn.
  Vector sequential_squares;
};

// Sets the model's basis and solves it. Where cross-products alone would lose
// digits, the solution is refined with exact residuals (Bjorck 1967).
LeastSquares solve_least_squares(Model& model, double tolerance);

}  // namespace socreg
