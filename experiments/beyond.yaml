title: Beyond the papers
datasets: datasets.yaml
params:
  realizations: 5
  real: [Dolphins, Word, Jazz, USAir, Netsci, Email, PPI]
  sparse: [Netsci, Email, PPI]
  directed: [Prisoners, Neural]
  model_nodes: 200
  observed: [Christianity, Twitter, MemeTracker]
  hidden: [0, 0.25, 0.5, 0.75]
  networks: 100
  mus: {from: 0.5, to: 0.9, step: 0.05}
  graphs: 10
  benchmarks: [2 blocks, 4 blocks, LFR 0.6, LFR 0.7, large LFR 0.6]
  labelled: [Football, Political books, School, Newsgroups, EU email, EuroSiS, Cora, Citeseer]
  seeds: 3
  random_graphs: 100
  random_nodes: 1000
quick:
  realizations: 2
  real: [Dolphins, Netsci]
  sparse: [Netsci]
  directed: [Prisoners]
  model_nodes: 50
  observed: [Christianity]
  hidden: [0.25, 0.5]
  networks: 4
  mus: [0.6, 0.7, 0.8, 0.9]
  graphs: 2
  benchmarks: [2 blocks, LFR 0.6, LFR 0.7]
  labelled: [Football, Political books, School]
  seeds: 2
  random_graphs: 2
  random_nodes: 200
labels: {
  ami: AMI, auto: auto, mixing: Mixing, groups: Groups,
  beta: β, mu: μ, nmi: NMI, modularity: Modularity, auc: AUC, precision: Precision, hide_times: Share of times hidden, hide_nodes: Share of nodes unseen,
  jitter: Jitter in steps, predicted: Predicted probability, observed: Share that are links, step: steps, exponential: exponential delays,
  hits_at_10: Hits at 10, mrr: MRR, links: Links kept, total_score: Sum of the scores,
  bayes: Bayes, forecast: Forecast, cn: CN, tcn: TCN, tjac: TJac, tra: TRA, swp: SWP, iercp: IERCP, infomap: Infomap, leiden: Leiden, sdsm: SDSM}

cells:
  - text: |
      The two papers leave accuracy on the table, and name problems that they do not solve. This notebook sets
      reweave's own methods against theirs, and shows where they lose too. The claims here are ours.

      ## The posterior over links

      A similarity index gives credit to every earlier node of a cascade, though one parent explains an arrival.
      `method: bayes` samples networks from the likelihood instead. It is told neither β, nor the time scale, nor the
      number of links. Spreading is as in the paper's Table 1, in steps or with exponential delays.

  - id: real
    stage: load
    with: {weighted: false, giant: true}
    sweep:
      network:
        Dolphins: {dataset: dolphins}
        Word: {dataset: word}
        Jazz: {dataset: jazz}
        USAir: {dataset: usair}
        Netsci: {dataset: netsci}
        Email: {dataset: email}
        PPI: {dataset: ppi}
        Prisoners: {dataset: prisoners}
        Neural: {dataset: neural}

  - {id: real-cascades, stage: simulate, from: real, where: {network: $real}, with: {beta_k: 2}, sweep: {delay: [step, exponential]}, repeat: $realizations}
  - {id: real-scores, stage: score, from: real-cascades, sweep: &rivals {method: [cn, tjac, bayes]}}
  - {id: real-accuracy, stage: evaluate, from: {scores: real-scores, truth: real}}

  - {table: real-networks, from: real-accuracy, by: [delay, network, method], across: method, measures: [precision, auc], best: max,
     caption: "The posterior beside common neighbours and TJac, the best index of the paper's Table 1."}
  - {figure: real-precision, from: real-accuracy, kind: bars, x: network, y: precision, color: method, panels: delay, columns: 1,
     caption: The precision of the top E pairs.}

  - &sparse {claim: sparse-steps, says: "With steps, the posterior finds 97% of the links of each large, sparse network.",
     from: real-accuracy, where: {network: $sparse, delay: step, method: bayes}, each: network, measure: precision, at_least: 0.97}
  - {<<: *sparse, claim: sparse-delays, says: "With exponential delays, it finds 90%.",
     where: {network: $sparse, delay: exponential, method: bayes}, at_least: 0.9}
  - {claim: bayes-beats-indices, says: "On every network, and with both kinds of time, it is more precise than CN and TJac.",
     from: real-accuracy, where: {method: bayes}, each: [network, delay], measure: precision, above: {method: [cn, tjac]}}

  - {id: arc-cascades, stage: simulate, from: real, where: {network: $directed}, with: {beta_k: 2}, repeat: $realizations}
  - {id: arc-scores, stage: score, from: arc-cascades, sweep: {method: {cn: {method: cn}, tjac: {method: tjac}, bayes: {method: bayes, directed: true}}}}
  - {id: arc-accuracy, stage: evaluate, from: {scores: arc-scores, truth: real}}

  - {table: directed, from: arc-accuracy, across: method, measures: [precision, auc], best: max,
     caption: "Directed networks, where the posterior scores each direction by itself."}
  - {claim: bayes-finds-directions, says: On directed networks it is more precise than the paper's indices.,
     from: arc-accuracy, where: {method: bayes}, each: network, measure: precision, above: {method: [cn, tjac]}}

  - text: |
      ## Are the scores probabilities?

      Of the pairs that get 0.3, three in ten should be links. These are Barabási–Albert networks of 200 nodes and
      mean degree 6.

  - {id: hubs, stage: generate, with: {model: barabasi-albert, nodes: 200, mean_degree: 6}, repeat: $realizations}
  - {id: few-cascades, stage: simulate, from: hubs, with: {beta_k: 2, f: 0.3}, sweep: {delay: [step, exponential]}}
  - {id: probabilities, stage: score, from: few-cascades, with: {method: bayes}}
  - {id: calibration, stage: evaluate, from: {scores: probabilities, truth: hubs}, with: {per: bin}}

  - {figure: calibration, from: calibration, x: predicted, y: observed, by: bin, color: delay, diagonal: true, caption: Calibration in ten bins of probability.}
  - {claim: calibrated, says: "In every bin, the share of links is within 0.1 of the predicted probability.",
     from: calibration, each: [delay, bin], measure: observed, matches: {measure: predicted}, within: 0.1,
     expect: [inconclusive, differs], because: "The middle bins hold few pairs, and with exponential delays they are overrated by up to about 0.1."}
  - {claim: calibrated-ends, says: "Of the pairs below 0.1 and those above 0.9, the share of links is within 0.05 of the prediction.",
     from: calibration, where: {bin: [0.05, 0.95]}, each: [delay, bin], measure: observed, matches: {measure: predicted}, within: 0.05}

  - text: |
      ## Partial time stamps

      The paper's temporal indices need every time, and it leaves the partial case open. Here an arrival with no time still counts.
      The rest of this part uses the same networks, or smaller ones in a quick run.

  - {id: model, stage: generate, with: {model: barabasi-albert, nodes: $model_nodes, mean_degree: 6}, repeat: $realizations}
  - {id: partial-cascades, stage: simulate, from: model, with: {beta_k: 2}, sweep: {hide_times: $hidden}}
  - id: partial-scores
    stage: score
    from: partial-cascades
    sweep: {method: {cn: {method: cn}, tjac: {method: tjac}, bayes: {method: bayes},
      "Bayes, untimed rows dropped": {method: bayes, untimed: drop}}}
  - {id: partial, stage: evaluate, from: {scores: partial-scores, truth: model}}

  - {figure: hidden-times, from: partial, x: hide_times, y: [precision, auc], color: method, caption: Accuracy as times go missing.}
  - {claim: untimed-arrivals-count, says: "With 25% or 50% of the times hidden, the posterior beats both the static index and dropping those rows.",
     from: partial, where: {method: bayes, hide_times: [0.25, 0.5]}, each: hide_times, measure: precision,
     above: [{method: cn}, {method: "Bayes, untimed rows dropped"}]}

  - text: |
      ## When the model is wrong

      The posterior assumes one try for each link, and that every node and time is seen. We break each assumption.

  - id: other-cascades
    stage: simulate
    from: model
    sweep:
      spreading:
        SIR: {beta_k: 2}
        slow recovery: {beta: 0.12, recovery: 0.3}
        SI: {model: si, beta: 0.2, horizon: 8}
        linear threshold: {model: threshold}
        Rayleigh delays: {beta_k: 2, delay: rayleigh}
        jitter 0.3: {beta_k: 2, jitter: 0.3}
        jitter 1: {beta_k: 2, jitter: 1}
        jitter 3: {beta_k: 2, jitter: 3}
        25% of nodes unseen: {beta_k: 2, hide_nodes: 0.25}
        50% of nodes unseen: {beta_k: 2, hide_nodes: 0.5}
  - {id: other-scores, stage: score, from: other-cascades, sweep: *rivals}
  - {id: robustness, stage: evaluate, from: {scores: other-scores, truth: model}}

  - {table: wrong-models, from: robustness, across: method, measures: [precision, auc], best: max, caption: Other spreading models and noisy observations.}
  - {claim: degrades-gracefully, says: "In each case, the posterior is no less precise than common neighbours.",
     from: robustness, where: {method: bayes}, each: spreading, measure: precision, not_below: {method: cn},
     expect: [inconclusive, differs], because: "At a jitter of three steps the two are level, and on the small network of a quick run common neighbours lead."}

  - text: It does lose where hubs make common neighbours strong and the times are mostly noise.

  - {id: noisy-cascades, stage: simulate, from: real, where: {network: USAir}, with: {beta_k: 2, jitter: 3}, repeat: $realizations}
  - {id: noisy-scores, stage: score, from: noisy-cascades, sweep: *rivals}
  - {id: noisy, stage: evaluate, from: {scores: noisy-scores, truth: real}}

  - {table: noisy-hubs, from: noisy, by: [network, method], best: max, caption: A jitter of three steps.}
  - {claim: noisy-hubs, says: "With a jitter of three steps on a real network, the posterior is no less precise than common neighbours.",
     from: noisy, where: {method: bayes}, each: network, measure: precision, not_below: {method: cn},
     expect: [differs, inconclusive], because: "The model takes times as exact, so it fits links to their noise."}

  - text: |
      ## Real cascades

      Real cascades have no true network, so we ask two other things. The forecast should predict the latest tenth of
      the cascades from the rest, and the default should find no links when the cascades are shuffled. The cascades are users of the
      Christianity Stack Exchange, URLs that were passed on in Twitter, and phrases that MemeTracker followed across web sites.

  - id: observed
    stage: load
    with: {kind: cascades}
    sweep:
      cascades:
        Christianity: {dataset: christianity-cascades}
        Twitter: {dataset: twitter-cascades}
        MemeTracker: {dataset: memetracker-cascades}
  - {id: parts, stage: split, from: observed, where: {cascades: $observed}, with: {test: 0.1, pick: latest, most: 150}}
  - id: forecasts
    stage: score
    from: parts.train
    sweep: {method: {cn: {method: cn, edges: 500000}, tjac: {method: tjac, edges: 500000}, tra: {method: tra, edges: 500000},
      forecast: {method: forecast, directed: true}}}
  - {id: foresight, stage: evaluate, from: {scores: forecasts, truth: parts.test, cascades: parts.train}}

  - {table: prediction, from: foresight, by: [cascades, method], across: method, measures: [hits_at_10, mrr], best: max,
     caption: "How often the next arrival is among the ten nodes ranked first, and its mean reciprocal rank."}
  - {claim: predicts-best, says: The forecast predicts better than the paper's indices do., from: foresight, where: {method: forecast},
     each: cascades, measure: hits_at_10, above: {method: [cn, tjac, tra]}}

  - text: |
      A stronger rival counts how often one node came shortly before another, with five exponents tuned to each data set.
      `bench/peers/prediction.py` runs it, and gave the hits that the next step divides by. `forecast` tunes itself without
      the held-out cascades, but it was designed with these three data sets in view.

  - id: lead
    stage: transform
    from: foresight
    gather: [cascades]
    where: {method: forecast}
    with:
      derive:
        lagged_counts: 'cascades == "Christianity" ? 0.215 : cascades == "Twitter" ? 0.302 : 0.259'
        ratio: hits_at_10 / lagged_counts
  - {table: lead, from: lead, by: cascades, measures: [hits_at_10, lagged_counts, ratio], caption: The forecast beside tuned lagged counts.}
  - {claim: beats-lagged-counts, says: "On each data set, the forecast predicts at least as well as tuned lagged counts.",
     from: lead, each: cascades, measure: ratio, at_least: 1,
     expect: [differs, reproduced], because: "On Twitter the two are level, and the forecast is 1.5% behind in this draw. A quick run has only Christianity."}
  - {claim: well-ahead-of-lagged-counts, says: "On average it predicts 15% better.", from: lead, measure: ratio, at_least: 1.15,
     expect: [differs, reproduced], because: "That was our aim, and the lead is smaller. A quick run has only Christianity, where it is largest."}

  - {id: shuffled, stage: shuffle, from: parts.train}
  - {id: shuffled-links, stage: score, from: shuffled, with: {directed: true, best: true}}
  - {id: by-chance, stage: evaluate, from: shuffled-links}
  - {id: model-cascades, stage: simulate, from: model, with: {beta_k: 2, f: 0.3}, sweep: {delay: [step, exponential]}}
  - {id: shuffled-model, stage: shuffle, from: model-cascades}
  - {id: shuffled-model-links, stage: score, from: shuffled-model, with: {best: true}}
  - {id: model-by-chance, stage: evaluate, from: shuffled-model-links}

  - {table: by-chance, from: by-chance, by: cascades, measures: links, digits: 0,
     caption: "The links in shuffled copies, which keep each cascade's size and times and each node's activity."}
  - {claim: no-links-from-noise, says: Shuffled copies of the real cascades give no links., from: by-chance, each: cascades, measure: links, at_most: 0}
  - {claim: no-links-from-shuffled-spreading, says: Nor do shuffled copies of simulated ones., from: model-by-chance, each: delay, measure: links, at_most: 0}

  - text: |
      The Stack Exchange also records who interacted with whom. That is a weak test, since it mostly follows the users' activity.

  - {id: interactions, stage: load, with: {dataset: christianity-links, weighted: false}}
  - {id: christianity, stage: evaluate, from: {scores: forecasts, truth: interactions}, where: {cascades: Christianity}}

  - {table: christianity, from: christianity, by: method, measures: [precision, auc], best: max, caption: The links beside the recorded interactions.}
  - {claim: real-cascades, says: The forecast matches the interactions no less precisely than common neighbours do.,
     from: christianity, where: {method: forecast}, measure: precision, not_below: {method: cn}}

  - text: |
      ## Groups that can be believed

      Infomap and Leiden seek one best partition, and find one even in a random graph. The default, `algorithm: auto`,
      averages over the likely partitions, and divides a network only on evidence. AMI is 1 for the planted groups and 0
      for a guess. The *blocks* have 2,000 nodes and few links. The LFR networks have 1,000 nodes, or 5,000 if large, in
      groups of 20 to 100, and are named after about the share of links that leave their group.

  - id: benchmarks
    stage: generate
    sweep:
      benchmark:
        2 blocks: {model: blocks, nodes: 2000, blocks: 2, mean_degree: 6, mixing: 0.3}
        4 blocks: {model: blocks, nodes: 2000, blocks: 4, mean_degree: 8, mixing: 0.4}
        LFR 0.6: {model: lfr, nodes: 1000, mean_degree: 19, mixing: 0.613}
        LFR 0.7: {model: lfr, nodes: 1000, mean_degree: 19, mixing: 0.717}
        large LFR 0.6: {model: lfr, nodes: 5000, mean_degree: 10, mixing: 0.631}
    repeat: $graphs
  - {id: found, stage: cluster, from: benchmarks, where: {benchmark: $benchmarks}, sweep: &algorithms {algorithm: [infomap, leiden, auto]}}
  - {id: agreement, stage: evaluate, from: {partition: found, truth: benchmarks}}

  - {figure: benchmarks, from: agreement, kind: bars, x: benchmark, y: ami, color: algorithm, caption: Agreement with the planted groups.}
  - {table: benchmarks, from: agreement, by: [benchmark, algorithm], across: algorithm, measures: [ami, groups],
     caption: "The same, and the number of groups found. A node with no links is a group of its own."}
  - {claim: auto-keeps-up, says: "On no benchmark is the default more than 0.02 behind Infomap or Leiden.",
     from: agreement, where: {algorithm: auto}, each: benchmark, measure: ami, not_below: {algorithm: [infomap, leiden]}, within: 0.02}
  - {claim: auto-leads-where-hard, says: "On 2 blocks and on LFR 0.7, it leads both by more than 0.1.",
     from: agreement, where: {algorithm: auto, benchmark: [2 blocks, LFR 0.7]}, each: benchmark, measure: ami,
     above: {algorithm: [infomap, leiden]}, margin: 0.1}

  - {id: random, stage: generate, with: {model: blocks, nodes: $random_nodes, blocks: 1, mean_degree: 10}, repeat: $random_graphs}
  - {id: random-groups, stage: cluster, from: random, sweep: {algorithm: {infomap: {algorithm: infomap, trials: 1}, leiden: {algorithm: leiden, trials: 1}, auto: {}}}}
  - {id: invented, stage: evaluate, from: {partition: random-groups, network: random}}

  - {table: random-graphs, from: invented, measures: [groups, modularity], caption: "Random graphs of mean degree 10, which have no groups."}
  - {claim: random-graphs-stay-whole, says: "The default leaves a random graph whole: it finds at most 1.1 groups on average.",
     from: invented, where: {algorithm: auto}, measure: groups, at_most: 1.1}

  - text: |
      Real networks have no planted groups, but the nodes of these have labels: a team's conference, a book's politics, a
      pupil's class, a message's newsgroup, a person's department, a web site's country and a paper's topic. Labels are only
      a proxy for groups, so no method should reach 1. These networks were among those on which the default was designed.

  - id: labelled
    stage: load
    sweep:
      network:
        Football: {dataset: football}
        Political books: {dataset: polbooks}
        School: {dataset: school}
        Newsgroups: {dataset: newsgroups}
        EU email: {dataset: eu-core}
        EuroSiS: {dataset: eurosis}
        Cora: {dataset: cora}
        Citeseer: {dataset: citeseer}
  - {id: labelled-groups, stage: cluster, from: labelled, where: {network: $labelled}, sweep: *algorithms, repeat: $seeds}
  - {id: label-agreement, stage: evaluate, from: {partition: labelled-groups, truth: labelled}, with: {attribute: gt}}

  - {figure: labelled, from: label-agreement, kind: bars, x: network, y: ami, color: algorithm, caption: Agreement with the labels of real networks.}
  - {table: labelled, from: label-agreement, by: [network, algorithm], across: algorithm, measures: [ami, groups],
     caption: "The same, and the number of groups found. The default divides the sparse citation networks, Cora and Citeseer, far more finely than their topics."}
  - {claim: auto-keeps-up-on-real-networks, says: "On no real network is the default more than 0.1 behind Infomap or Leiden.",
     from: label-agreement, where: {algorithm: auto}, each: network, measure: ami, not_below: {algorithm: [infomap, leiden]}, within: 0.1}

  - text: |
      The default loses where a network is too small to give evidence. It then says that there are no groups beyond chance,
      whereas Leiden's guess is partly right. These networks have 40 nodes of mean degree 5, in four blocks.

  - {id: small, stage: generate, with: {model: blocks, nodes: 40, blocks: 4, mean_degree: 5}, sweep: {mixing: [0.1, 0.3, 0.5, 0.7]}, repeat: $networks}
  - {id: small-groups, stage: cluster, from: small, sweep: *algorithms}
  - {id: small-agreement, stage: evaluate, from: {partition: small-groups, truth: small}}

  - {figure: small-networks, from: small-agreement, x: mixing, y: [ami, groups], color: algorithm, caption: Small networks.}
  - {claim: auto-loses-when-small, says: "When half of the links fall anywhere, Leiden is more accurate than the default.",
     from: small-agreement, where: {algorithm: leiden, mixing: 0.5}, measure: ami, above: {algorithm: auto}}

  - text: |
      ## When Infomap finds nothing

      On the second paper's planted networks, Infomap returns one module up to μ = 0.7, though the groups are there.
      Infomap and Leiden divide the IERCP projection, and the default divides the two-mode network itself.

  - {id: planted, stage: generate, with: {model: planted-two-mode}, sweep: {mu: $mus}, repeat: $networks}
  - {id: iercp, stage: project, from: planted}
  - {id: groups, stage: cluster, from: {network: iercp, two_mode: planted}, with: {both: true}, sweep: *algorithms}
  - {id: recovery, stage: evaluate, from: {partition: groups, network: planted, truth: planted}}

  - {figure: one-module, from: recovery, x: mu, y: [ami, modularity], color: algorithm,
     caption: "The groups of both node sets. The modularity is Barber's."}
  - {claim: auto-finds-weak-groups, says: "At μ = 0.6 and 0.7, the default finds groups that Infomap misses.",
     from: recovery, where: {algorithm: auto, mu: [0.6, 0.7]}, each: mu, measure: ami, above: {algorithm: infomap}, margin: 0.2}

  - text: |
      The paper says that its method finds no structure when the Davis network is projected onto its events. Leiden finds
      some, and so does the default.

  - {id: davis, stage: load, with: {dataset: davis, kind: two-mode}}
  - {id: events, stage: project, from: davis, with: {onto: second}}
  - {id: event-groups, stage: cluster, from: {network: events, two_mode: davis}, with: {both: true}, sweep: *algorithms}
  - {id: davis-quality, stage: evaluate, from: {partition: event-groups, network: davis}}

  - {figure: davis, from: davis, kind: network, communities: event-groups, where: {algorithm: auto},
     caption: "Women (circles) and events (squares), coloured by the default's groups."}
  - {table: davis, from: davis-quality, measures: [groups, modularity], caption: The groups and their Barber modularity.}
  - {claim: davis-has-groups, says: "Leiden and the default find groups in the Davis network, with a Barber modularity above 0.25.",
     from: davis-quality, where: {algorithm: [leiden, auto]}, each: algorithm, measure: modularity, at_least: 0.25}

  - text: |
      ## Other projections, and backbones

      `phi` and `psi` take any expression of the degree k. A backbone keeps only the links between nodes that share more
      events than a null model expects, after a correction for testing every pair.

  - id: projections
    stage: project
    from: planted
    where: {mu: [0.6, 0.7, 0.8, 0.9]}
    sweep:
      weights:
        iercp: {}
        swp: {projection: swp}
        unweighted: {projection: unweighted}
        Jaccard: {projection: jaccard}
        overlap: {projection: overlap}
        cosine: {projection: cosine}
        "ψ = 1/log k": {projection: swp, psi: 1/log(k)}
        hypergeometric backbone: {projection: swp, backbone: hypergeometric}
        SDSM backbone: {projection: swp, backbone: sdsm}
  - {id: projected-groups, stage: cluster, from: projections, with: {algorithm: leiden, trials: 3}}
  - {id: by-weights, stage: evaluate, from: {partition: projected-groups, truth: planted}}

  - {table: projections, from: by-weights, by: [weights, mu], across: mu, measures: nmi,
     caption: "NMI of Leiden on each projection of the planted networks. A backbone with no links leaves every node alone, which scores 0.49."}
  - {claim: weights-matter, says: "At μ = 0.7, IERCP beats the unweighted projection.",
     from: by-weights, where: {weights: iercp, mu: 0.7}, measure: nmi, above: {weights: unweighted}}
  - {claim: backbones-lose-weak-groups, says: "A backbone is no aid to clustering networks this small: at μ = 0.7 it keeps too few links.",
     from: by-weights, where: {weights: iercp, mu: 0.7}, measure: nmi, above: [{weights: hypergeometric backbone}, {weights: SDSM backbone}]}

  - {id: forum, stage: load, with: {dataset: forum, kind: two-mode, weighted: false}}
  - {id: backbones, stage: project, from: forum, with: {projection: swp}, sweep: {backbone: [none, hypergeometric, sdsm], correction: [none, fdr]}}
  - {id: backbone-sizes, stage: evaluate, from: backbones}
  - {table: backbones, from: backbone-sizes, across: correction, measures: edges, caption: The links that remain among a forum's 899 users.}
