# reweave run FILE     writes the report to out/
# reweave serve FILE   shows it in a browser, and reruns what you change
# reweave stages       lists the stages and their parameters
title: How well do cascades reveal a network?

params:                   # cells take these as $name; override with --set nodes=500
  nodes: 200
  realizations: 10
quick: {realizations: 3}  # what --quick changes

cells:
  - text: |
      We spread cascades over a known network, hide the network, and try to
      rebuild it from the arrivals alone. Prose is **Markdown**.

  - id: network
    stage: generate       # for your own network: stage: load, with: {file: links.csv}
    with: {model: barabasi-albert, nodes: $nodes, mean_degree: 6}
    repeat: $realizations # tables and figures average over the repeats

  - id: cascades
    stage: simulate
    from: network
    sweep:                # a sweep makes an axis, which later cells inherit
      beta: {from: 0.1, to: 0.5, step: 0.1}

  - id: scores
    stage: score
    from: cascades
    sweep:
      method: [cn, tcn, tra]

  - id: accuracy
    stage: evaluate
    from: {scores: scores, truth: network}

  - figure: precision
    from: accuracy
    x: beta
    y: precision
    color: method
    caption: The share of the top-ranked pairs that are true links.

  - table: means
    from: accuracy
    by: [beta, method]

  - claim: time-helps     # a claim is checked on every run, and gets a verdict
    says: At β = 0.3, time stamps raise the precision of common neighbours.
    from: accuracy
    measure: precision
    where: {method: tcn, beta: 0.3}
    above: {method: cn}
