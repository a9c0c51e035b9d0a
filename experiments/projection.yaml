title: A uniform framework of projection and community detection in two-mode networks
datasets: datasets.yaml
params:
  networks: 1000
  searches: 10
  mus: [{from: 0, to: 0.6, step: 0.1}, {from: 0.65, to: 1, step: 0.05}]
quick:
  networks: 30
  searches: 3
  mus: [0, 0.3, 0.6, 0.7, 0.8, 0.9, 1]
labels: {
  mu: μ, nmi: NMI, modularity: Modularity, conductance: Weighted conductance, size: Community size, median_size: Median size, degree: Degree, share: Share,
  groups: Groups, pairs: Groups of two, largest: Largest size,
  swp: SWP, hwp: HWP, ctp: CTP, wrap: WRAP, iercp: IERCP}

cells:
  - text: |
      A two-mode network links people to events, or authors to papers. To find communities among the people, one
      projects it onto them, and the choice of weights matters. G. Wu, C. Gu, L. Qiu and H. Yang (*Chin. Phys. B* 26,
      128901, 2017) treat a projection as an exchange of information, and propose the weights that they call IERCP.

      Our copy of the paper has lost its formulas, its Table 1 and its appendix, so the framework is our reading. A node
      of degree k sends at the rate φ(k), an event of size k returns at the rate ψ(k), and a link's weight is the mean
      of its two rates.

      | projection | φ | ψ | |
      |---|---|---|---|
      | SWP | 1 | 1 | counts shared events |
      | HWP | 1 | 1/(k − 1) | |
      | IERCP | 1/k | 1/k | we chose these to match the paper's numbers on the cond-mat data |
      | WRAP | 1/k | 1/k | the one-way rate, so it is directed |
      | CTP | 1 | 1 | counts triangles, and is clustered by modularity instead of Infomap |

      ## A small example

  - {id: toy, stage: load, with: {file: toy.csv, kind: two-mode}}
  - {id: toy-projections, stage: project, from: toy, sweep: {projection: [swp, hwp, iercp, wrap]}}

  - {figure: fig-1, from: toy, kind: network, layers: true, caption: "Five people and four events. The network is ours, as the paper's is lost."}
  - {figure: fig-2, from: toy-projections, kind: network, panels: projection, columns: 2, weights: true, caption: Its four projections onto the people.}

  - claim: toy-weights
    says: In the paper's small example, only IERCP ranks the second closest pair second.
    expect: not-checked
    because: Our copy of the paper has lost that network.

  - text: |
      ## Planted groups

      Each side has 64 nodes in four groups. We link each pair within a group with probability 0.5, and then move a share
      1 − μ of the links to random pairs between groups. The paper says only that the groups are unequal; we take 10,
      14, 18 and 22. Infomap uses today's plain flow and ten trials. Where it returns one module, NMI and modularity are 0.

  - {id: example, stage: generate, with: {model: planted-two-mode, mu: 0.9}}
  - {figure: fig-3, from: example, kind: network, communities: planted, caption: "One network at μ = 0.9, coloured by group. Squares are the second set."}

  - {id: synthetic, stage: generate, with: {model: planted-two-mode}, sweep: {mu: $mus}, repeat: $networks}
  - {id: planted-projections, stage: project, from: synthetic, sweep: &five {projection: [swp, hwp, ctp, wrap, iercp]}}
  - id: planted-groups
    stage: cluster
    from: planted-projections
    with: {algorithm: infomap}
    sweep: {projection: {ctp: {algorithm: girvan-newman}}}
  - {id: recovery, stage: evaluate, from: {partition: planted-groups, network: planted-projections, truth: synthetic}}

  - {figure: fig-4, from: recovery, x: mu, y: nmi, color: projection,
     caption: "How well each method recovers the planted groups. Where curves coincide, their colours take turns."}

  - &ends {claim: perfect-at-one, says: "At μ = 1, NMI is 1 for SWP, HWP, CTP and IERCP.",
     from: recovery, where: {mu: 1, projection: &undirected [swp, hwp, ctp, iercp]}, each: projection, measure: nmi, equals: 1, within: 0.03}
  - {<<: *ends, claim: nothing-at-zero, says: "At μ = 0, NMI is 0 for SWP, HWP, CTP and IERCP.", where: {mu: 0, projection: *undirected}, equals: 0,
     expect: differs, because: "It is 0 for the three that use Infomap. Girvan–Newman always cuts, and its many small groups score an NMI by chance."}
  - {claim: nmi-follows-mu, says: "NMI rises with μ for SWP, HWP, CTP and IERCP.",
     from: recovery, where: {projection: *undirected}, each: projection, measure: nmi, over: mu, trend: rising, expect: differs,
     because: "CTP's NMI first falls a little, from its chance level at μ = 0. The other three stay near 0 up to μ = 0.7, and then leap."}
  - claim: wrap-fails
    says: WRAP's NMI does not follow μ.
    from: recovery
    where: {projection: wrap}
    measure: nmi
    over: mu
    trend: flat
    within: 0.05
    expect: differs
    because: &wrap >-
      WRAP does not fail: read as a directed network, it works as well as IERCP. The paper's 16,614 groups exceed
      its 16,264 authors, which suggests that its input was misread.
  - {claim: ctp-is-worse, says: "Where the groups are clear (we take μ = 0.8 to 0.9), SWP, HWP and IERCP beat CTP.",
     from: recovery, where: {projection: ctp, mu: {from: 0.8, to: 0.9}}, average: mu, measure: nmi, below: {projection: [swp, hwp, iercp]}}
  - {claim: iercp-is-best, says: IERCP has a higher NMI than SWP and HWP at every μ.,
     from: recovery, where: {projection: iercp}, each: mu, measure: nmi, above: {projection: [swp, hwp]}, expect: differs,
     because: "It leads SWP around μ = 0.8, but stays close to HWP throughout. Up to μ = 0.7 Infomap nearly always gives all three one module, and at μ = 1 they tie."}
  - {claim: swp-equals-hwp, says: SWP and HWP do not differ.,
     from: recovery, where: {projection: swp}, each: mu, measure: nmi, matches: {projection: hwp}, within: 0.03,
     expect: differs, because: "HWP is ahead at μ = 0.8, where Infomap begins to see groups."}

  - {figure: fig-5, from: recovery, x: mu, y: modularity, color: projection,
     caption: "The modularity of the groups found, with each projection's own weights. Where curves coincide, their colours take turns."}

  - {claim: modularity-rises, says: "Past some μ (we take 0.7), the modularity of SWP, HWP and IERCP rises with μ.",
     from: recovery, where: {projection: [swp, hwp, iercp], mu: {from: 0.7}}, each: projection, measure: modularity, over: mu, trend: rising,
     expect: [reproduced, inconclusive],
     because: "It rises from μ = 0.8. Before that Infomap nearly always gives one module, so modularity stays near 0, and a finer grid of μ can show no rise there."}
  - {claim: wrap-modularity, says: WRAP's modularity stays below 0.05 at every μ.,
     from: recovery, where: {projection: wrap}, measure: modularity, over: mu, take: max, at_most: 0.05, expect: differs, because: *wrap}
  - {claim: iercp-modularity, says: "Where the groups are clear, IERCP has a higher modularity than SWP, HWP and CTP.",
     from: recovery, where: {projection: iercp, mu: {from: 0.8}}, each: mu, measure: modularity, above: {projection: [swp, hwp, ctp]}}

  - text: The sizes that we had to choose matter. With more uneven groups, Infomap mostly returns one module at μ = 0.8.

  - id: uneven
    stage: generate
    with: {model: planted-two-mode, mu: 0.8}
    sweep: {groups: [[10, 14, 18, 22], [8, 12, 16, 28]]}
    repeat: $networks
  - {id: uneven-projections, stage: project, from: uneven}
  - {id: uneven-groups, stage: cluster, from: uneven-projections, with: {algorithm: infomap}}
  - {id: uneven-recovery, stage: evaluate, from: {partition: uneven-groups, truth: uneven}}
  - {table: group-sizes, from: uneven-recovery, measures: nmi, caption: IERCP at μ = 0.8 with two choices of group sizes.}

  - text: |
      ## Real networks

      Cond-mat links authors to their papers; as in the paper, we drop the papers with one author, and then the authors
      with no paper. The cigar shop's data has no public copy that we know of. A forum's users and topics stand in
      for it in the figures, and check no claim.

      The paper's numbers need the Infomap of 2008, which encodes teleportation. Exact Girvan–Newman is out of reach at
      this size, so for CTP we maximise modularity with Louvain.

  - id: real
    stage: load
    with: {kind: two-mode, weighted: false}
    sweep:
      network:
        cond-mat: {dataset: cond-mat, min_degree_second: 2, min_degree: 1}
        cigars: {dataset: cigars}
        forum (stand-in): {dataset: forum}
  - {id: real-sizes, stage: evaluate, from: real}
  - {id: real-projections, stage: project, from: real, sweep: *five}
  - id: real-groups
    stage: cluster
    from: real-projections
    with: {algorithm: infomap, flow: teleport}
    sweep: {projection: {ctp: {algorithm: louvain, flow: plain}}}
    repeat: $searches
  - {id: quality, stage: evaluate, from: {partition: real-groups, network: real-projections}}

  - table: networks
    from: real-sizes
    measures: [nodes, edges]
    published: published/projection-networks.csv
    within: 0
    caption: The two-mode networks.

  - table: table-1
    from: quality
    by: [network, projection]
    measures: [groups, modularity]
    digits: {groups: 0, modularity: 4}
    published: published/projection-table-1.csv
    within: {groups: 25, modularity: 0.003}
    exceptions:
      - {where: {network: cond-mat, projection: wrap}, expect: differs, because: *wrap}
    caption: The communities of each projection. The search is random, so we repeat it, and the tolerances allow for the paper's single run.

  - {claim: ctp-has-best-modularity, says: "On cond-mat, CTP has the highest modularity.",
     from: quality, where: {network: cond-mat, projection: ctp}, measure: modularity,
     above: {projection: [swp, hwp, wrap, iercp]}}
  - &cigars {claim: cigars-iercp-groups, says: IERCP finds 31 groups of cigar buyers.,
     from: quality, where: {network: cigars, projection: iercp}, measure: groups, equals: 31, within: 3}
  - {<<: *cigars, claim: cigars-wrap-groups, says: WRAP finds 342 groups of cigar buyers., where: {network: cigars, projection: wrap}, equals: 342, within: 25}
  - {<<: *cigars, claim: cigars-ctp-groups, says: CTP finds 8 groups of cigar buyers., where: {network: cigars, projection: ctp}, equals: 8, within: 1}
  - {claim: cigars-iercp-is-best, says: "Among cigar buyers, IERCP has the highest modularity.",
     from: quality, where: {network: cigars, projection: iercp}, measure: modularity, above: {projection: [swp, hwp, ctp, wrap]}}

  - {id: by-size, stage: evaluate, from: {partition: real-groups, network: real-projections}, with: {per: size}}

  - figure: fig-6
    from: by-size
    where: {projection: *undirected, repeat: 1}
    kind: scatter
    x: size
    y: conductance
    color: projection
    panels: network
    log: x
    parts: [{where: {network: cigars}}, {where: {network: cond-mat}}, {where: {network: forum (stand-in)}}]
    caption: >-
      The share of a community's strength that leaves it, averaged by size, with zeros left out, from the first search.
      Panels (a) and (b) are the paper's, and (c) stands in for (a).

  - &conductance {claim: ctp-conductance, says: "On cond-mat, CTP's communities have the lowest conductance.",
     from: quality, where: {network: cond-mat, projection: ctp}, measure: conductance, below: {projection: [swp, hwp, iercp]}}
  - {<<: *conductance, claim: iercp-conductance, says: "On cond-mat, IERCP's communities have a lower conductance than SWP's and HWP's.",
     where: {network: cond-mat, projection: iercp}, below: {projection: [swp, hwp]}}
  - {<<: *conductance, claim: cigars-conductance, says: "Among cigar buyers, IERCP's communities have the lowest conductance.",
     where: {network: cigars, projection: iercp}, below: {projection: [swp, hwp, ctp]}}
  - {claim: cigars-large-clusters, says: "Among cigar buyers, SWP and HWP each find a community of more than 120.",
     from: quality, where: {network: cigars, projection: [swp, hwp]}, each: projection, measure: largest, at_least: 121}
  - {claim: ctp-clusters-are-large, says: "On cond-mat, most of CTP's communities have more than 100 authors.",
     from: quality, where: {network: cond-mat, projection: ctp}, measure: median_size, at_least: 100, expect: differs,
     because: "Most are small components of the network. They have no conductance, so the figure leaves them out."}

  - {id: degrees, stage: evaluate, from: real-projections, where: {network: cond-mat, projection: iercp}, with: {per: degree}}

  - figure: fig-7
    where: {network: cond-mat, projection: iercp}
    kind: scatter
    y: share
    log: [x, y]
    parts: [{from: degrees, x: degree}, {from: by-size, x: size, where: {repeat: 1}}]
    caption: The distributions of degree and of community size in cond-mat's IERCP projection, from the first search.

  - &authors {claim: pairs, says: IERCP finds 380 communities of two authors.,
     from: quality, where: {network: cond-mat, projection: iercp}, measure: pairs, equals: 380, within: 10}
  - {<<: *authors, claim: largest, says: IERCP's largest community has 57 authors., measure: largest, equals: 57, within: 3}
  - {claim: share-of-pairs, says: Pairs are 17.63% of the communities.,
     from: by-size, where: {network: cond-mat, projection: iercp, size: 2}, measure: share, equals: 0.1763, within: 0.005}

  - text: |
      ## Both node sets

      The lost appendix extends the method to the whole two-mode network. In our reading, one side is clustered, each
      node of the other side joins the group that it links to most, and Barber's modularity rates the result.

  - id: two-mode
    stage: load
    with: {kind: two-mode, weighted: false}
    sweep:
      network:
        Davis: {dataset: davis}
        disease–gene: {dataset: disease-genes, source: ID, target: OMIM ID, giant: true}
  - {id: sides, stage: project, from: two-mode, sweep: {onto: [first, second]}}
  - {id: both-sets, stage: cluster, from: {network: sides, two_mode: two-mode}, with: {both: true, algorithm: infomap, flow: teleport}}
  - {id: barber, stage: evaluate, from: {partition: both-sets, network: two-mode}}

  - table: table-a1
    from: barber
    measures: [groups, modularity]
    caption: Groups of both node sets, with Barber's modularity. The first sets are women and diseases, and the second are events and genes.

  - {claim: davis-events, says: "Projected onto its events, the Davis network shows no communities.",
     from: barber, where: {network: Davis, onto: second}, measure: groups, equals: 1}

  - figure: fig-a1
    from: two-mode
    where: {onto: first}
    kind: network
    communities: both-sets
    panels: network
    caption: Both node sets, coloured by the groups of the first. A network in one colour is one that Infomap leaves undivided.
