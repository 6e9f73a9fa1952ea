# glmnet on the problem in a folder. Writes its seconds, penalty and coefficients.
suppressMessages(library(glmnet))
folder <- commandArgs(TRUE)[1]
load_numbers <- function(name) {
  path <- file.path(folder, name)
  readBin(path, "double", file.size(path) / 8)
}
outcome <- load_numbers("outcome")
fold <- load_numbers("fold")
penalties <- load_numbers("penalties")
starts <- load_numbers("starts")
x <- Matrix::sparseMatrix(
  i = load_numbers("rows"), p = starts, x = 1, index1 = FALSE,
  dims = c(length(outcome), length(starts) - 1)
)
fit_path <- function(x, y, penalties) {
  glmnet(x, y, family = "binomial", lambda = penalties / length(y), standardize = FALSE)
}
invisible(fit_path(x[1:3000, ], outcome[1:3000], penalties[1]))

started <- Sys.time()
losses <- parallel::mclapply(unique(fold), function(id) {
  held_out <- fold == id
  log_odds <- predict(fit_path(x[!held_out, ], outcome[!held_out], penalties), x[held_out, ])
  colSums(log1p(exp(log_odds)) - outcome[held_out] * log_odds)
}, mc.cores = parallel::detectCores())
best <- penalties[which.min(Reduce(`+`, losses))]
terms <- as.numeric(coef(fit_path(x, outcome, best)))
seconds <- as.numeric(Sys.time() - started, units = "secs")
writeBin(c(seconds, best, terms), file.path(folder, "result"))
