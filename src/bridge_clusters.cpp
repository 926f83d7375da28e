// R's entry points to the sums over clusters.
#include "bridge.h"
#include "pass/sandwich.h"
#include "solver/few_clusters.h"

using Rcpp::Named;
using namespace socreg;

namespace {

Clustering as_clustering(const Rcpp::IntegerVector& codes,
                         const Rcpp::List& model) {
  const Digest range = available_kernels().front()->digest_integers(
      codes.begin(), 0, codes.size());
  if (codes.size() != Rcpp::as<int>(model["size"]) || range.any_missing ||
      range.lowest < 1) {
    Rcpp::stop("socreg's engine was given bad cluster codes");
  }
  return {codes.begin(), static_cast<int>(range.highest)};
}

Matrix as_matrix(const Rcpp::NumericMatrix& x) {
  return Eigen::Map<const Matrix>(x.begin(), x.nrow(), x.ncol());
}

}  // namespace

// A column for each cluster from `first_code` on.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix engine_cluster_scores(
    const Rcpp::List& model, const Rcpp::NumericVector& coefficients,
    const Rcpp::IntegerVector& codes, const int first_code,
    const int clusters) {
  const Model source = as_model(model);
  return wrap_matrix(cluster_scores(source, as_working(source, coefficients),
                                    codes.begin(), first_code, clusters));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector engine_cluster_leverages(
    const Rcpp::List& model, const Rcpp::NumericVector& coefficients,
    const std::string& information, const Rcpp::NumericVector& bread,
    const Rcpp::IntegerVector& codes) {
  const Model source = as_model(model);
  return wrap_vector(cluster_leverages(
      source, as_working(source, coefficients), as_request(information),
      as_square(bread, source.parameters()), as_clustering(codes, model)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_adjust_clusters(const Rcpp::List& model,
                                  const Rcpp::NumericVector& coefficients,
                                  const std::string& information,
                                  const std::vector<int>& steps,
                                  const Rcpp::NumericMatrix& root,
                                  const Rcpp::IntegerVector& codes) {
  const Model source = as_model(model);
  if (root.nrow() != source.parameters() ||
      steps.size() != source.indexes.size()) {
    Rcpp::stop("socreg's engine was given another model's bread");
  }
  const AdjustedClusters found = adjust_clusters(
      source, as_working(source, coefficients), as_request(information), steps,
      as_clustering(codes, model), as_matrix(root));
  return Rcpp::List::create(
      Named("scores") = wrap_matrix(found.scores),
      Named("directions") = wrap_matrix(found.leverages.directions),
      Named("values") = wrap_vector(found.leverages.values),
      Named("ends") = found.leverages.ends);
}

// `adjusted` is a result of engine_adjust_clusters().
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector engine_wishart_df(const Rcpp::List& adjusted,
                                      const Rcpp::NumericMatrix& contrasts,
                                      const int size) {
  const Matrix directions = as_matrix(adjusted["directions"]);
  const ClusterLeverages leverages{
      directions, as_vector(adjusted["values"], directions.cols()),
      adjusted["ends"]};
  if (contrasts.nrow() != directions.rows() || size < 1 ||
      leverages.ends.empty() || leverages.ends.back() != directions.cols()) {
    Rcpp::stop("socreg's engine was given another model's contrasts");
  }
  return wrap_vector(
      wishart_df(current_runtime(), leverages, as_matrix(contrasts), size));
}
