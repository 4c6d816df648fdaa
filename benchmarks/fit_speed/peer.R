# The same job as peer.py in R's mirt, for a wide file: Rscript peer.R BANK RESPONSES MODEL

suppressMessages(library(mirt))
given <- commandArgs(trailingOnly = TRUE)
bank <- read.csv(given[1], row.names = "item_id")
scores <- read.csv(given[2], row.names = 1, check.names = FALSE)
type <- c("2pl" = "2PL", "3pl" = "3PL", gpcm = "gpcm")[[given[3]]]

pars <- mirt(scores, 1, type, pars = "values")
for (id in rownames(bank)) {
  a <- bank[id, "a"]
  b <- na.omit(unlist(bank[id, grep("^b", names(bank))]))
  known <- c(a1 = a, d = -a * b[[1]], g = bank[id, "c"], setNames(-a * cumsum(b), paste0("d", seq_along(b))))
  rows <- which(pars$item == id & pars$name %in% names(known))
  pars$value[rows] <- known[pars$name[rows]]
  pars$est[pars$item == id] <- FALSE
}
pars$est[pars$item == "GROUP"] <- TRUE

fit <- mirt(scores, 1, type, pars = pars, SE = TRUE, verbose = FALSE)
found <- coef(fit, IRTpars = TRUE, printSE = TRUE)[setdiff(names(scores), rownames(bank))]
table <- t(sapply(found, function(item) c(a = item[1, 1], b = item[1, 2], se_a = item[2, 1], se_b = item[2, 2])))
write.csv(data.frame(item_id = rownames(table), table), row.names = FALSE)
