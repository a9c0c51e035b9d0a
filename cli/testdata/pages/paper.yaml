title: A paper with one of everything
datasets:
  first: {file: first.csv, optional: true}
  second: {file: second.csv, optional: true}
cells:
  - text: |
      ## Sizes

      A formula, $k_{i} * k_{j} * 2$, and a picture: ![a dot](dot.svg)
  - id: rings
    stage: generate
    with: {mean_degree: 4}
    sweep: {model: [watts-strogatz], rewire: [0.1], nodes: {from: 1001, to: 1040, step: 1}}
  - {id: sizes, stage: evaluate, from: rings}
  - {table: table-1, from: sizes, by: [model, rewire, nodes], across: nodes, measures: [edges], digits: 3}

  - {id: ring, stage: generate, with: {model: watts-strogatz, nodes: 20, mean_degree: 4}}
  - {id: size, stage: evaluate, from: ring}
  - {table: table-2, from: size, measures: [edges], published: published.csv, within: 2, caption: As it was.}
  - {claim: nodes, says: There are 20 nodes., from: size, measure: nodes, equals: 20}
  - claim: links
    says: There are 80 links.
    from: size
    measure: edges
    equals: 80
    expect: differs
    because: >
      The paper counts each link twice, once from each of its ends, which it does not say, but which follows from
      the mean degree that it gives in the same table, and from the number of nodes, and that is the end of the reason.

  - text: "## Data that nobody has"
  - {id: real, stage: load, sweep: {dataset: [first, second]}}
  - {id: real-sizes, stage: evaluate, from: real}
  - {table: table-3, from: real-sizes, measures: [nodes]}
  - {table: table-4, from: real-sizes, measures: [edges]}
  - {claim: far, says: A ring has 2002 links., from: sizes, where: {nodes: 1001}, measure: edges, equals: 2002, see: table-1}
  - {id: few, stage: generate, with: {model: watts-strogatz, mean_degree: 4}, sweep: {nodes: [10, 20]}, repeat: 3}
  - {id: twice, stage: evaluate, from: few, repeat: 2}
  - {id: thrice, stage: evaluate, from: few}
  - {figure: repeats, x: nodes, y: edges, parts: [{from: twice}, {from: thrice}]}
  - {value: edge-count, from: size, measure: edges}
  - text: |
      ## More
      ## Yet more
      ## Still more
      ## And more
      ## Nearly there
  - text: "## Last words"
