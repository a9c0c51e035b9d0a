labels: {source_label: source name, target_label: target name}
cells:
  - text: >
      The file links two sets, such as people and events. The projection keeps one set, and links its nodes by what
      they share in the other. **It has {{nodes}} nodes and {{links}} links.**
  - text: $weights
  - {table: strongest, from: strongest, caption: The heaviest links.}
  - figure: network
    kind: network
    from: $drawn
    communities: groups
    attributes: $attributes
    caption: $drawn-caption
  - table: communities
    from: members
    measures: [community, size, members]
    lists: members
    caption: The communities that `reweave communities` finds with the same flags, largest first.
  - text: $method
  - {figure: weights, from: result, kind: histogram, x: weight, caption: The weights of the links.}
  - {table: result, from: $listed, caption: All the links.}

  - text: |
      ## How this was made

      Open a step to see its notes. The first says how the file was read, and what was merged or dropped.
  - {id: two-mode, stage: load, with: $load}
  - {id: result, stage: project, from: two-mode, with: $project}
  - {id: details, stage: transform, from: result}
  - {id: strongest, stage: transform, from: result, with: {sort: [-weight], top: 20}}
  - {id: groups, stage: cluster, from: $divided, with: $cluster}
  - {id: members, stage: evaluate, from: {partition: groups, network: $drawn}, with: {per: community, all_members: true}}
  - {id: size, stage: evaluate, from: result}
  - {value: nodes, from: size, measure: nodes}
  - {value: links, from: size, measure: edges}
