labels: {groups: communities, ami: agreement (AMI), node_label: name, source_label: source name, target_label: target name}
cells:
  - text: >
      **The network has {{groups}} {{communities}}.**
      A community is a group of nodes that are linked more strongly to each other than to the rest.
  - text: "**{{chance}}**"
  - table: communities
    from: members
    measures: [community, size, members]
    lists: members
    caption: The communities, largest first. Their members begin with those most strongly linked within them.
  - figure: network
    kind: network
    from: network
    communities: result
    attributes: $attributes
    caption: The network, coloured by community.
  - table: agreement
    from: agreement
    measures: [ami]
    digits: 2
    caption: >
      How the communities agree with each attribute that sorts the nodes into categories. The adjusted mutual
      information is 1 if the categories are the communities, and about 0 if they agree only by chance.
  - {table: strongest, from: strongest, caption: The strongest links.}
  - {table: result, from: $listed, caption: "Each node's community, numbered from the largest."}
  - {figure: sizes, from: result, kind: histogram, x: community, sizes: true, caption: The sizes of the communities.}
  - table: quality
    from: quality
    measures: [groups, largest, median_size, modularity]
    caption: Modularity is the share of the links' weight that lies within communities, less what chance would give.

  - text: |
      ## How this was made

      Open a step to see its notes. The first says how the file was read, and what was merged or dropped.
  - {id: network, stage: load, with: $load}
  - {id: result, stage: cluster, from: network, with: $cluster}
  - {id: details, stage: transform, from: result}
  - {id: members, stage: evaluate, from: {partition: result, network: network}, with: {per: community, all_members: true}}
  - {id: strongest, stage: transform, from: network, with: {sort: [-weight], top: 20}}
  - {id: quality, stage: evaluate, from: {partition: result, network: network}}
  - {id: agreement, stage: evaluate, from: {partition: result, truth: result}, sweep: {attribute: $categories}}
  - {id: default, stage: cluster, from: network}
  - {id: judged, stage: evaluate, from: {partition: default, network: network}}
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
        noun: >
          groups == 1 ? "community: no division of it was found" :
          conductance == 0 ? "communities, which are just the parts that no link joins" :
          "communities"
  - {value: groups, from: quality, measure: groups}
  - {value: communities, from: wording, measure: noun}
  - {value: chance, from: chance, measure: verdict}
