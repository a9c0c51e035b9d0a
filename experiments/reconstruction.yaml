title: Reconstructing propagation networks with temporal similarity
datasets: datasets.yaml
params:
  realizations: 50        # as in the paper
  f_realizations: 500     # more, since neighbouring values of f differ little
  table_realizations: 400 # more, since small networks vary much
  real_realizations: 200
  betas: [{from: 0.02, to: 0.4, step: 0.02}, {from: 0.5, to: 0.9, step: 0.1}]
  fs: {from: 0.1, to: 1, step: 0.1}
  plane_realizations: $realizations
  plane_betas: {from: 0.02, to: 0.4, step: 0.02}
  plane_fs: $fs
  real_betas: [{from: 0.02, to: 0.2, step: 0.02}, 0.25, 0.3]
quick:
  realizations: 10
  f_realizations: 10
  table_realizations: 10
  real_realizations: 10
  fs: [0.1, 0.3, 0.5, 1]
  plane_realizations: 1
  plane_betas: {from: 0.02, to: 0.38, step: 0.04}
  real_betas: [0.02, 0.04, 0.06, 0.08, 0.1, 0.14, 0.2, 0.3]
labels: {
  beta: β, auc: AUC, precision: Precision, correlation: Degree correlation, gini: Gini coefficient,
  barabasi-albert: BA, watts-strogatz: SW, edges: links,
  cn: CN, jac: Jac, ra: RA, lhn: LHN, tcn: TCN, tjac: TJac, tra: TRA, tlhn: TLHN,
  inverse-square: 1/Δ², inverse: 1/|Δ|, signed: 1/Δ (as printed), one-step: "1 if |Δ| = 1"}

cells:
  - text: |
      News spreads over a hidden network, and we see only who received each story, and when. Can the links be
      recovered? H. Liao and A. Zeng (*Reconstructing propagation networks with temporal similarity metrics*) rank
      pairs of nodes by how alike their histories are. They use four static indices (CN, Jac, RA and LHN) and a
      temporal form of each, which weighs a shared story by how close in time the two arrivals were.

      Each node starts a story with probability f, and a node that gets one passes it to each neighbour with
      probability β. **AUC** is the chance that a link outranks a non-link, **precision** is the share of links
      among the top E pairs, and **correlation** compares the true degrees with the rebuilt ones.

      Three things here are our reading. The paper prints the time kernel as 1/Δ, but its tables come from 1/Δ²,
      so we use that; given the Email network, the last section tests both. Our copy has no supplement, so
      Figs s1–s5 and Tables s1–s2 follow the main text, with no published cells to check. And where the prose says
      "around" or "nearly", we allow 0.03 in β and 0.05 in a measure. The paper averages 50 realisations; where that
      leaves verdicts open, a full run takes more for the whole figure or table.

      ## Model networks

      The networks are Barabási–Albert (BA) and small-world (SW), with 500 nodes of mean degree 10.

  - id: models
    stage: generate
    with: {nodes: 500, mean_degree: 10}
    sweep: {model: [barabasi-albert, watts-strogatz]}
    repeat: $f_realizations

  - {id: plane-cascades, stage: simulate, from: models, sweep: {beta: $plane_betas, f: $plane_fs}, repeat: $plane_realizations}
  - {id: plane-scores, stage: score, from: plane-cascades, sweep: {method: [cn, jac, ra, lhn]}}
  - {id: plane, stage: evaluate, from: {scores: plane-scores, truth: models}}

  - text: Two cuts through that plane get all eight indices, one at f = 0.5 and one at β = 1/⟨k⟩ = 0.1.

  - {id: beta-cascades, stage: simulate, from: models, with: {f: 0.5}, sweep: {beta: $betas}, repeat: $realizations}
  - {id: beta-scores, stage: score, from: beta-cascades, sweep: &indices {method: [cn, tcn, jac, tjac, ra, tra, lhn, tlhn]}}
  - {id: by-beta, stage: evaluate, from: {scores: beta-scores, truth: models}}
  - {id: f-cascades, stage: simulate, from: models, with: {beta: 0.1}, sweep: {f: $fs}}
  - {id: f-scores, stage: score, from: f-cascades, sweep: *indices}
  - {id: by-f, stage: evaluate, from: {scores: f-scores, truth: models}}

  - &plane
    figure: fig-1
    from: plane
    where: {method: cn}
    kind: heatmap
    x: beta
    y: f
    value: &measures [auc, precision, correlation]
    panels: model
    caption: The three measures for CN over the (β, f) plane.

  - &ba-peak {claim: ba-auc-peak, says: "On BA, CN's AUC is best around β = 0.1.",
     from: by-beta, where: {model: barabasi-albert, method: cn}, measure: auc, over: beta, peak: 0.1, within: 0.03}
  - {<<: *ba-peak, claim: ba-precision-peak, says: "On BA, CN's precision is best around β = 0.1.", measure: precision}
  - {<<: *ba-peak, claim: ba-correlation-peak, says: "On BA, CN's correlation is best around β = 0.1.", measure: correlation}
  - &sw-peak {<<: *ba-peak, claim: sw-auc-peak, says: "On SW, CN's AUC is best around β = 0.15.",
     where: {model: watts-strogatz, method: cn}, peak: 0.15}
  - {<<: *sw-peak, claim: sw-precision-peak, says: "On SW, CN's precision is best around β = 0.15.", measure: precision}
  - {<<: *sw-peak, claim: sw-correlation-peak, says: "On SW, CN's correlation is best around β = 0.25.", measure: correlation, peak: 0.25}

  - &f-helps {claim: f-raises-auc, says: "CN's AUC rises with f, on BA and on SW.",
     from: by-f, where: {method: cn}, each: model, measure: auc, over: f, trend: rising}
  - {<<: *f-helps, claim: f-raises-precision, says: "CN's precision rises with f, on BA and on SW.", measure: precision}
  - {<<: *f-helps, claim: f-raises-correlation, says: "CN's correlation rises with f, on BA and on SW.", measure: correlation}
  - &f-levels {claim: auc-levels-off, says: "Past a threshold, which we take as 0.5, f hardly affects AUC.",
     from: by-f, where: {method: cn, f: 1}, each: model, measure: auc, matches: {f: 0.5}, within: 0.05, expect: differs,
     because: "The effect of f levels off on BA, but not on SW. There β = 0.1 is below the epidemic threshold, so cascades are small and more of them still help."}
  - {<<: *f-levels, claim: precision-levels-off, says: "Past f = 0.5, f hardly affects precision.", measure: precision}
  - {<<: *f-levels, claim: correlation-levels-off, says: "Past f = 0.5, f hardly affects correlation.", measure: correlation,
     expect: inconclusive, because: On SW it still gains about as much as we allow.}

  - {<<: *plane, figure: fig-s1, where: {method: jac}, caption: The same for Jac.}
  - {<<: *plane, figure: fig-s2, where: {method: ra}, caption: The same for RA.}
  - {<<: *plane, figure: fig-s3, where: {method: lhn}, caption: The same for LHN.}

  - text: |
      ## The special range of β

      Jac and LHN divide by how many stories the two nodes received. The paper finds a range of β in which
      that count is so uneven that hubs lose their links, and measures the unevenness with a Gini coefficient. It does
      not say where the range lies. In our curves it is at the epidemic threshold, so we look for a dip between
      β = 0.04 and 0.14 on BA, and between 0.08 and 0.16 on SW.

  - &static
    figure: fig-2
    from: by-beta
    where: {method: [cn, jac, ra, lhn]}
    x: beta
    y: *measures
    color: method
    panels: model
    log: x
    caption: The static indices against β, at f = 0.5.

  - &peaked {claim: auc-has-a-peak, says: "The AUC of CN, Jac and LHN has a peak in β.",
     from: by-beta, where: {method: [cn, jac, lhn]}, each: [model, method], measure: auc, over: beta, trend: peaked}
  - {<<: *peaked, claim: cn-precision-has-a-peak, says: CN's precision has a peak in β., where: {method: cn}, each: model, measure: precision}
  - &dip {claim: ba-precision-dips, says: "On BA, the precision of Jac and LHN drops suddenly within a range of β.",
     from: by-beta, where: {model: barabasi-albert, method: [jac, lhn], beta: {from: 0.04, to: 0.14}}, each: method, measure: precision, over: beta, trend: dipped}
  - {<<: *dip, claim: sw-precision-dips, says: "On SW, the precision of Jac and LHN drops suddenly within a range of β.", where: {model: watts-strogatz, method: [jac, lhn], beta: {from: 0.08, to: 0.16}},
     expect: differs, because: "SW has no hubs for the normalisation to punish, and precision shows only a shoulder there."}
  - {<<: *dip, claim: jac-correlation-dips, says: "On BA, Jac's correlation drops suddenly within a range of β.",
     where: {model: barabasi-albert, method: jac, beta: {from: 0.04, to: 0.14}}, measure: correlation}
  - {<<: *dip, claim: sw-jac-correlation-dips, says: "On SW, Jac's correlation drops suddenly within a range of β.",
     where: {model: watts-strogatz, method: jac, beta: {from: 0.08, to: 0.16}}, measure: correlation}
  - {claim: lhn-correlation-drops, says: LHN's correlation drops on both networks.,
     from: by-beta, where: {method: lhn, beta: 0.14}, each: model, measure: correlation, below: {beta: 0.04}}
  - {<<: *dip, claim: auc-hides-the-drop, says: "AUC does not show the drop: on BA it rises through it.",
     where: {model: barabasi-albert, method: [jac, lhn], beta: {from: 0.04, to: 0.1}}, measure: auc, trend: rising}
  - {<<: *dip, claim: sw-auc-hides-the-drop, says: "AUC does not show the drop: on SW it rises through it.",
     where: {model: watts-strogatz, method: [jac, lhn], beta: {from: 0.08, to: 0.16}}, measure: auc, trend: rising}
  - {claim: correlation-vanishes, says: "In the special range, the correlation of Jac and LHN falls to almost zero or below.",
     from: by-beta, where: {method: [jac, lhn], beta: {from: 0.06, to: 0.16}}, each: [model, method], measure: correlation, over: beta, take: min, at_most: 0, within: 0.05,
     expect: differs, because: "On BA, Jac's falls only to about 0.1 on our grid of β."}
  - &ra-wins {claim: ra-beats-cn-auc, says: "Averaged over β, RA has a higher AUC than CN.",
     from: by-beta, where: {method: ra}, average: beta, each: model, measure: auc, above: {method: cn}}
  - {<<: *ra-wins, claim: ra-beats-cn-precision, says: "Averaged over β, RA is more precise than CN.", measure: precision}
  - {<<: *ra-wins, claim: ra-is-most-precise, says: "Averaged over β, RA is the most precise static index.",
     measure: precision, above: {method: [cn, jac, lhn]}, expect: differs, because: "It is on BA. On SW, where degrees are even, Jac and LHN are more precise."}

  - {<<: *static, figure: fig-s4, from: by-f, x: f, log: [], caption: "The static indices against f, at β = 0.1."}

  - {id: unevenness, stage: evaluate, from: beta-cascades}

  - figure: fig-3
    from: unevenness
    x: beta
    log: x
    y: gini
    color: model
    caption: The Gini coefficient of the stories that a pair received, over the pairs that share one.

  - {claim: gini-has-a-peak, says: The Gini coefficient has a peak in β.,
     from: unevenness, each: model, measure: gini, over: beta, trend: peaked}
  - &gini {claim: gini-peaks-in-the-range, says: "On BA, the Gini coefficient's peak lies in the special range.",
     from: unevenness, where: {model: barabasi-albert}, measure: gini, over: beta, peak: 0.09, within: 0.05}
  - {<<: *gini, claim: sw-gini-peaks-in-the-range, says: "On SW, the Gini coefficient's peak lies in the special range.",
     where: {model: watts-strogatz}, peak: 0.12, within: 0.04,
     expect: inconclusive, because: "The top of the curve is nearly level, and spans the lower edge of the range, β = 0.08."}

  - text: |
      ## Time stamps

      When β is large every story reaches nearly everyone, and who received it says nothing. The order of arrival
      still does.

  - &temporal
    figure: fig-4
    where: {method: [cn, tcn, jac, tjac]}
    y: auc
    color: method
    panels: model
    columns: 2
    parts:
      - {from: by-f, x: f, where: &ba {model: barabasi-albert}}
      - {from: by-beta, x: beta, log: x, where: *ba}
      - {from: by-f, x: f, where: &sw {model: watts-strogatz}}
      - {from: by-beta, x: beta, log: x, where: *sw}
    caption: AUC against f, at β = 0.1, and against β, at f = 0.5.

  - &ba-gain {claim: tcn-beats-cn, says: "On BA at β = 0.1, TCN has a higher AUC than CN at every f.",
     from: by-f, where: {model: barabasi-albert, method: tcn}, each: f, measure: auc, above: {method: cn}}
  - {<<: *ba-gain, claim: tjac-beats-jac, says: "On BA at β = 0.1, TJac has a higher AUC than Jac at every f.",
     where: {model: barabasi-albert, method: tjac}, above: {method: jac}}
  - &overlap {claim: tcn-overlaps-cn, says: "On SW at β = 0.1, the AUC of TCN and of CN overlap.",
     from: by-f, where: {model: watts-strogatz, method: tcn}, each: f, measure: auc, matches: {method: cn}, within: 0.05}
  - {<<: *overlap, claim: tjac-overlaps-jac, says: "On SW at β = 0.1, the AUC of TJac and of Jac overlap.",
     where: {model: watts-strogatz, method: tjac}, matches: {method: jac}}
  - {claim: too-much-information, says: "When β is large (we take 0.8), the static indices are no better than chance.",
     from: by-beta, where: {method: [cn, jac], beta: 0.8}, each: [model, method], measure: auc, equals: 0.5, within: 0.05}
  - {claim: temporal-auc-near-one, says: The AUC of TCN and TJac is close to 1 even at β = 0.1.,
     from: by-beta, where: {method: [tcn, tjac], beta: 0.1}, each: [model, method], measure: auc, equals: 1, within: 0.05, expect: differs,
     because: "At β = 0.1 cascades are still small, above all on SW. The AUC is highest at a larger β, so the number may be a misprint."}
  - &large-beta {claim: time-helps-at-large-beta, says: "When β is large, TCN has a much higher AUC than CN.",
     from: by-beta, where: {method: tcn, beta: 0.8}, each: model, measure: auc, above: {method: cn}, margin: 0.1}
  - {<<: *large-beta, claim: time-helps-jac-at-large-beta, says: "When β is large, TJac has a much higher AUC than Jac.",
     where: {method: tjac, beta: 0.8}, above: {method: jac}}
  - &small-beta {claim: no-gain-at-small-beta, says: "When β is small, TCN does not improve on CN's AUC.",
     from: by-beta, where: {method: tcn, beta: {to: 0.04}}, each: [model, beta], measure: auc, matches: {method: cn}, within: 0.05}
  - {<<: *small-beta, claim: no-jac-gain-at-small-beta, says: "When β is small, TJac does not improve on Jac's AUC.",
     where: {method: tjac, beta: {to: 0.04}}, matches: {method: jac}}

  - {<<: *temporal, figure: fig-5, y: correlation, caption: "Degree correlation against f, at β = 0.1, and against β, at f = 0.5."}

  - &no-help {claim: time-does-not-help-correlation, says: TCN does not improve on CN's correlation.,
     from: by-beta, where: {method: tcn}, each: [model, beta], measure: correlation, not_above: {method: cn}, within: 0.05, expect: differs,
     because: "That holds at the smallest β. Once cascades cover the network, only the times still tell hubs from other nodes."}
  - {<<: *no-help, claim: time-does-not-help-jac-correlation, says: TJac does not improve on Jac's correlation.,
     where: {method: tjac}, not_above: {method: jac}}
  - {<<: *dip, claim: special-range-remains, says: "With time stamps the special range remains: on BA, TJac's correlation dips.",
     where: {model: barabasi-albert, method: tjac, beta: {from: 0.04, to: 0.14}}, measure: correlation}
  - {<<: *dip, claim: sw-special-range-remains, says: "With time stamps the special range remains: on SW, TJac's correlation dips.",
     where: {model: watts-strogatz, method: tjac, beta: {from: 0.08, to: 0.16}}, measure: correlation}

  - {<<: *temporal, figure: fig-s5, where: {method: [ra, tra, lhn, tlhn]}, y: *measures, columns: 3,
     caption: "RA, LHN and their temporal forms against f, at β = 0.1, and against β, at f = 0.5."}

  - {claim: temporal-can-be-negative, says: An ill-chosen temporal index can still give a negative correlation.,
     from: by-beta, where: {model: barabasi-albert, method: tlhn}, measure: correlation, over: beta, take: min, at_most: 0}
  - {claim: tra-is-best, says: "In general TRA is the best index: averaged over β, it is the most precise.",
     from: by-beta, where: {method: tra}, average: [model, beta], measure: precision,
     above: &not-tra {method: [cn, tcn, jac, tjac, ra, lhn, tlhn]}, expect: differs,
     because: "TRA is far more precise than the static indices, but TLHN and TJac are a little ahead of it."}

  - text: |
      ## Real networks

      We drop weights, self-loops and repeated links, and keep the largest component. Spreading has f = 0.5 and
      β = 2/⟨k⟩. The paper gives no error bars, so we give each cell a tolerance of 0.03.
      E. coli and TAP have no public copy that we know of. The stand-in for TAP is another network drawn from
      the same experiment, and checks no claim. So the claims on undirected networks cover the seven public ones:
      Dolphins, Word, Jazz, USAir, Netsci, Email and PPI.

  - id: real
    stage: load
    with: {weighted: false, giant: true}
    sweep:
      network:
        Dolphins: {dataset: dolphins}
        Word: {dataset: word}
        Jazz: {dataset: jazz}
        E. coli: {dataset: e-coli}
        USAir: {dataset: usair}
        Netsci: {dataset: netsci}
        Email: {dataset: email}
        TAP: {dataset: tap}
        TAP (stand-in): {dataset: tap-stand-in}
        PPI: {dataset: ppi}
        Prisoners: {dataset: prisoners}
        SM FW: {dataset: st-marks}
        Neural: {dataset: neural}
        Metabolic: {dataset: metabolic, directed: true}
        PB: {dataset: blogs}

  - {id: sizes, stage: evaluate, from: real}

  - table: networks
    from: sizes
    measures: [nodes, edges]
    published: published/similarity-networks.csv
    within: 0
    exceptions:
      - where: {network: [SM FW, Neural, Metabolic, PB]}
        measure: edges
        expect: differs
        because: The paper's link counts include self-loops or repeated arcs, and for PB the arcs outside the largest component.
    caption: The sizes of the networks, which Tables 1 and 2 of the paper give.

  - {id: real-cascades, stage: simulate, from: real, with: {beta_k: 2, f: 0.5}, repeat: $table_realizations}
  - {id: real-scores, stage: score, from: real-cascades, sweep: *indices}
  - {id: real-accuracy, stage: evaluate, from: {scores: real-scores, truth: real}}

  - &table
    table: table-1
    from: real-accuracy
    where:
      network: &undirected [Dolphins, Word, Jazz, E. coli, USAir, Netsci, Email, TAP, TAP (stand-in), PPI]
      method: &main [cn, tcn, jac, tjac]
    by: [network, method]
    across: method
    best: max
    published: published/similarity-table-1.csv
    within: 0.03
    exceptions:
      - where: {network: PPI, method: [tcn, tjac]}
        measure: precision
        expect: differs
        because: PPI's temporal precision is lower than the paper's by just over the tolerance, as in an independent implementation.
      - where: {network: Dolphins, method: tcn}
        measure: correlation
        expect: differs
        because: Dolphins' TCN correlation is higher than the paper's by a little more than the tolerance. We do not know why.
    caption: Undirected networks. The best index is in bold.

  - &time-wins {claim: undirected-tcn-auc, says: "On the seven public undirected networks, TCN has a higher AUC than CN.", from: real-accuracy,
     where: {network: &public [Dolphins, Word, Jazz, USAir, Netsci, Email, PPI], method: tcn}, each: network, measure: auc, above: {method: cn}}
  - {<<: *time-wins, claim: undirected-tcn-precision, says: "On the seven public undirected networks, TCN is more precise than CN.", measure: precision,
     expect: differs, because: &usair "Time stamps do not raise the precision on USAir, nor does TJac beat TCN there. The paper's own Table 1 agrees."}
  - &tjac-wins {<<: *time-wins, claim: undirected-tjac-auc, says: "On the seven public undirected networks, TJac has a higher AUC than Jac.",
     where: {network: *public, method: tjac}, above: {method: jac}}
  - {<<: *tjac-wins, claim: undirected-tjac-precision, says: "On the seven public undirected networks, TJac is more precise than Jac.", measure: precision, expect: differs, because: *usair}
  - {<<: *tjac-wins, claim: tjac-beats-tcn-auc, says: "On the seven public undirected networks, TJac has a higher AUC than TCN.", above: {method: tcn}}
  - {<<: *tjac-wins, claim: tjac-beats-tcn-precision, says: "On the seven public undirected networks, TJac is more precise than TCN.", measure: precision, above: {method: tcn},
     expect: differs, because: *usair}

  - &supplement {table: table-s1, from: real-accuracy, where: {network: *undirected, method: &others [ra, tra, lhn, tlhn]},
     by: [network, method], across: method, best: max, caption: The other four indices on the undirected networks.}

  - {claim: tra-is-best-on-real-networks, says: "Averaged over the seven public undirected networks, TRA is the most precise index.",
     from: real-accuracy, where: {network: *public, method: tra}, average: network, measure: precision, above: *not-tra,
     expect: differs, because: TJac is more precise. The paper's supplement may rank by another measure.}

  - text: |
      In a directed network the score stays symmetric, ordered pairs are ranked, and the correlation is of in-degrees.
      That is our reading: the paper does not say.

  - <<: *table
    table: table-2
    where: {network: &directed [Prisoners, SM FW, Neural, Metabolic, PB], method: *main}
    published: published/similarity-table-2.csv
    exceptions:
      - where: {network: SM FW}
        measure: correlation
        expect: differs
        because: St Marks' degree correlations are far lower than the paper's. In-degree fits the other networks, so the paper may have prepared this food web in another way.
      - where: {network: PB, method: [tcn, tjac]}
        measure: correlation
        expect: differs
        because: PB's temporal correlations are about 0.045 lower here, and in an independent implementation. We do not know why; the paper's network has 69 more arcs.
    caption: Directed networks. The best index is in bold.

  - &directed-wins {<<: *time-wins, claim: directed-tcn-auc, says: "On all five directed networks, TCN has a higher AUC than CN.",
     where: {network: *directed, method: tcn}}
  - {<<: *directed-wins, claim: directed-tcn-precision, says: "On all five directed networks, TCN is more precise than CN.", measure: precision}
  - &directed-tjac {<<: *tjac-wins, claim: directed-tjac-auc, says: "On all five directed networks, TJac has a higher AUC than Jac.", where: {network: *directed, method: tjac}}
  - {<<: *directed-tjac, claim: directed-tjac-precision, says: "On all five directed networks, TJac is more precise than Jac.", measure: precision}
  - &harder {claim: directed-auc-is-lower, says: "On average, AUC is lower on the five directed networks than on the seven public undirected ones.",
     from: real-accuracy, where: {network: *directed, method: *main}, average: [network, method], measure: auc, below: {network: *public}}
  - {<<: *harder, claim: directed-precision-is-lower, says: "On average, precision is lower on the five directed networks than on the seven public undirected ones.", measure: precision}

  - {<<: *supplement, table: table-s2, where: {network: *directed, method: *others}, caption: The other four indices on the directed networks.}

  - text: The paper also describes, without a figure, what happens on real networks as β changes. We try three of them.

  - id: swept-cascades
    stage: simulate
    from: real
    where: {network: [Email, Neural, Metabolic]}
    with: {f: 0.5}
    sweep: {beta: $real_betas}
    repeat: $real_realizations
  - {id: swept-scores, stage: score, from: swept-cascades, sweep: {method: [cn, tcn, jac, lhn]}}
  - {id: swept, stage: evaluate, from: {scores: swept-scores, truth: real}}

  - {figure: real-against-beta, from: swept, x: beta, y: *measures, color: method, panels: network, log: x,
     caption: "One undirected network and two directed ones against β, at f = 0.5."}

  - &email {claim: email-lhn-negative, says: "On Email, LHN's correlation is negative for β above 0.1.",
     from: swept, where: {network: Email, method: lhn, beta: {from: 0.11}}, each: beta, measure: correlation, at_most: 0}
  - &after {claim: email-lhn-after, says: "In the special range, LHN's precision on Email falls to 0.02.",
     from: swept, where: {network: Email, method: lhn, beta: {from: 0.11}}, measure: precision, over: beta, take: min, equals: 0.02, within: 0.03}
  - {<<: *after, claim: email-lhn-before, says: "On Email, LHN's precision reaches 0.2 before the special range.",
     where: {network: Email, method: lhn}, take: max, equals: 0.2,
     expect: differs, because: "It reaches only about 0.16 on our grid of β. The peak is narrow, and may lie between two points."}
  - {claim: email-jac-holds, says: "On Email, Jac's correlation does not collapse.",
     from: swept, where: {network: Email, method: jac, beta: {from: 0.06}}, measure: correlation, over: beta, take: min, at_least: 0.05}
  - {<<: *email, claim: neural-lhn-negative, says: "On Neural, LHN's correlation is negative for β above 0.08.",
     where: {network: Neural, method: lhn, beta: {from: 0.09}},
     expect: differs, because: "It is still just above zero at β = 0.1, the first point of our grid past 0.08, and negative after that."}
  - {<<: *after, claim: neural-lhn-before, says: "On Neural, LHN's precision reaches 0.15 before the special range.", where: {network: Neural, method: lhn}, take: max, equals: 0.15}
  - {<<: *after, claim: neural-lhn-after, says: "In the special range, LHN's precision on Neural falls to 0.07.", where: {network: Neural, method: lhn, beta: {from: 0.09}}, equals: 0.07}
  - {claim: directed-special-range, says: "On Neural and Metabolic, Jac and LHN both have a special range, where the correlation drops.",
     from: swept, where: {network: [Neural, Metabolic], method: [jac, lhn], beta: 0.1}, each: [network, method], measure: correlation, below: {beta: 0.06}}
  - {claim: no-directed-gain-at-small-beta, says: "On Neural and Metabolic, time stamps gain little at small β (we take 0.02).",
     from: swept, where: {network: [Neural, Metabolic], method: tcn, beta: 0.02}, each: network, measure: auc, matches: {method: cn}, within: 0.01}
  - {claim: directed-gain-at-large-beta, says: "On Neural and Metabolic, time stamps gain more at larger β (we take 0.3).",
     from: swept, where: {network: [Neural, Metabolic], method: tcn, beta: 0.3}, each: network, measure: auc, above: {method: cn}, margin: 0.01}

  - text: |
      ## Which time kernel?

      The paper's formulas weigh a shared story by 1/Δ, where Δ is the signed gap between the two arrivals. Its
      Table 1 does not follow from that, and we read the kernel as 1/Δ². Given the Email network, the table below sets
      both beside the paper's numbers, with 1/|Δ| and with counting only gaps of one step.

  - id: kernel-scores
    stage: score
    from: real-cascades
    where: {network: Email}
    with: {method: tcn}
    sweep: {kernel: [inverse-square, inverse, signed, one-step]}
  - {id: kernel-accuracy, stage: evaluate, from: {scores: kernel-scores, truth: real}}

  - table: kernels
    from: kernel-accuracy
    by: kernel
    best: max
    published: published/similarity-kernels.csv
    within: 0.03
    exceptions:
      - where: {kernel: signed}
        expect: differs
        because: The printed kernel is not the one behind the paper's tables. Its sign makes a pair's terms cancel.
    caption: TCN on Email with each kernel, beside the paper's Table 1.
