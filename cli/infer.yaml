labels: {bar: "", mrr: mean reciprocal rank, agreement: agreement of the halves,
  node_label: name, source_label: source name, target_label: target name}
cells:
  - text: |
      ## What the cascades show

      **{{answer}}** {{reason}}

      **Next step.** {{advice}}

      The answer is the same for every method. It compares your cascades with shuffled copies in which nothing spreads,
      and counts the standard deviations by which they exceed those. More than 3.7 is beyond chance, and so is a sum of 5.2.

      - **Company: {{company}}.** Do the same pairs share cascades? The copies keep each node's activity.
      - **Timing: {{timing}}.** Do the same pairs arrive close together, or early and late together? The copies keep who
        took part in each cascade, and each node's habit of coming early or late.

      ## The pairs

      {{meaning}} {{checks}}
  - figure: network
    kind: network
    from: result
    communities: groups
    attributes: $attributes
    caption: The pairs, coloured by community.
  - {table: result, from: $listed, caption: "The pairs, best first. The text above says how to read a score."}
  - table: communities
    from: members
    measures: [community, size, members]
    lists: members
    caption: The communities of those pairs, largest first.
  - table: influential
    from: influential
    measures: $influence-columns
    caption: >
      The most influential nodes. Influence is the number of arrivals that a node is expected to cause
      in a cascade that reaches it or, where the method gives no rates, the sum of its scores.
  - {figure: scores, from: result, kind: histogram, x: score, caption: The scores of the pairs.}
  - figure: checks
    kind: bars
    from: bars
    x: bar
    parts:
      - {title: Prediction, y: mrr, where: {bar: [the pairs, activity alone]}}
      - {title: Two halves, y: agreement, where: {bar: [correlation, pairs shared]}}
    caption: >
      The method was run again on each half of the cascades. Left: how well the pairs of one half predict who comes next
      in the other, where 1 means always ranked first, and ½ second. Right: how alike the scores and the pairs of the halves are.

  - text: |
      ## How this was made

      Open a step to see its notes. The first says how the file was read, and the second which method was taken.
      The step `checks` has the rules by which the two halves are put into words. They are rules of thumb, and not tests.
  - {id: cascades, stage: load, with: $load}
  - {id: result, stage: score, from: cascades, with: $score}
  - {id: details, stage: transform, from: result}
  - {id: answer, stage: diagnose, from: {cascades: cascades, scores: result}, with: {untimed: $untimed}}
  - {id: groups, stage: cluster, from: result}
  - {id: members, stage: evaluate, from: {partition: groups}, with: {per: community, all_members: true}}
  - {id: influence, stage: evaluate, from: result, with: {per: node}}
  - {id: influential, stage: transform, from: influence, with: {keep: influence > 0, top: 10}}
  - {id: found, stage: evaluate, from: result}

  # Would other cascades give the same pairs, and do those predict? Both splits make the same halves.
  - {id: halves, stage: split, from: cascades, with: {test: 0.5}}
  - {id: held-out, stage: split, from: cascades, with: {test: 0.5, most: 150}}
  - {id: first-half, stage: score, from: halves.train, with: $score}
  - {id: second-half, stage: score, from: halves.test, with: $score}
  - {id: agreed, stage: evaluate, from: {scores: first-half, truth: second-half}}
  - {id: predicted, stage: evaluate, from: {scores: first-half, truth: held-out.test, cascades: halves.train}}

  - {id: both, stage: transform, from: {table: agreed, other: predicted}}
  - id: checks
    stage: transform
    from: {table: both, other: found}
    with:
      derive:
        # Ranks are noisy. This is two standard errors if the gain at one arrival has a deviation of 0.35.
        prediction: >
          arrivals < 30 ? "Too few arrivals have times to check whether they predict." :
          mrr - activity_mrr > 0.7 / sqrt(arrivals) ? "They predict other cascades better than activity alone does." :
          "They do not clearly predict other cascades better than activity alone does."
        words: >
          links == 0 ? "To see the least unlikely ones, set a number with --edges." :
          shared == 0 ? "Two halves of the cascades have no pair in common, so no single pair is confirmed." :
          agreement >= 0.5 && overlap >= 0.5 ? "Two halves of the cascades give mostly the same pairs. " + prediction :
          "Many pairs differ between two halves of the cascades, so trust no single one. " + prediction
  - {value: answer, from: answer, measure: finding}
  - {value: reason, from: answer, measure: reason}
  - {value: advice, from: answer, measure: advice}
  - {value: company, from: answer, measure: company, digits: 1}
  - {value: timing, from: answer, measure: timing, digits: 1}
  - {value: meaning, from: answer, measure: meaning}
  - {value: checks, from: checks, measure: words}
  - id: bars
    stage: transform
    from: checks
    sweep:
      bar:
        the pairs: {}
        activity alone: {derive: {mrr: activity_mrr}}
        correlation: {}
        pairs shared: {derive: {agreement: overlap}}
