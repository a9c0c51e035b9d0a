labels: {groups: communities, ami: agreement (AMI), node_label: name, source_label: source name, target_label: target name}
cells:
  - text: >
      **The network has {{groups}} {{communities}}.**
      The file links two sets, such as people and events.
      A community is a group of nodes that share more with each other than with the rest.
  - text: $method
  - text: "**{{chance}}**"
  - table: communities
    from: members
    measures: [community, size, members]
    lists: members
    caption: The communities, largest first. Their members begin with those most strongly linked within them.
  - figure: network
    kind: network
    from: $drawn
    communities: result
    attributes: $attributes
    caption: $drawn-caption
  - table: agreement
    from: agreement
    measures: [ami]
    digits: 2
    caption: >
      How the communities agree with each attribute that sorts the nodes into categories. The adjusted mutual
      information is 1 if the categories are the communities, and about 0 if they agree only by chance.
  - {table: strongest, from: strongest, caption: $strongest-caption}
  - {table: result, from: $listed, caption: "Each node's community, numbered from the largest."}
  - {figure: sizes, from: result, kind: histogram, x: community, sizes: true, caption: The sizes of the communities.}
  - table: quality
    from: quality
    measures: [groups, largest, median_size]
    caption: The number of communities, and their sizes.
  - table: modularity
    from: $scored
    measures: [modularity]
    caption: >
      Modularity is the share of the links' weight that lies within communities, less what chance would give.
      It is that of the two-mode network if that was divided or both its sets are listed, and otherwise of the projection.

  - text: |
      ## How this was made

      Open a step to see its notes. The first says how the file was read, and what was merged or dropped.
  - {id: two-mode, stage: load, with: $load}
  - {id: network, stage: project, from: two-mode, with: $project}
  - {id: result, stage: cluster, from: $divided, with: $cluster}
  - {id: details, stage: transform, from: result}
  - {id: members, stage: evaluate, from: {partition: result, network: $drawn}, with: {per: community, all_members: true}}
  - {id: strongest, stage: transform, from: network, with: {sort: [-weight], top: 20}}
  - {id: quality, stage: evaluate, from: $measured}
  - {id: agreement, stage: evaluate, from: {partition: result, truth: result}, sweep: {attribute: $categories}}
  - {id: default, stage: cluster, from: {network: two-mode}, with: $default}
  - {id: judged, stage: evaluate, from: {partition: default, network: two-mode}}
  - id: chance
    stage: transform
    from: judged
    with:
      derive:
        verdict: >
          groups == 1 || conductance == 0 ?
          "Chance could explain these groups, since the default method, which needs evidence, finds none." :
          "There are groups beyond chance: the default method, which needs evidence, finds some too, though perhaps others."
  - id: wording
    stage: transform
    from: quality
    with:
      derive:
        separate: $separate
        noun: >
          groups == 1 ? "community: no division of it was found" :
          separate ? "communities, which are just the parts that no link joins" :
          "communities"
  - {value: groups, from: quality, measure: groups}
  - {value: communities, from: wording, measure: noun}
  - {value: chance, from: chance, measure: verdict}
