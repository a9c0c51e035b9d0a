title: A stage of your own
cells:
  - {stage: generate, with: {model: watts-strogatz, nodes: 50, mean_degree: 4, rewire: 0}}
  - {stage: hubs, from: generate, sweep: {degree: [4, 5]}}
  - {table: hubs, from: hubs}
