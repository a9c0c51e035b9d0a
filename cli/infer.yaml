labels: {bar: "", total_score: total score, mrr: mean reciprocal rank, agreement: agreement of the halves}
cells:
  - text: |
      ## Should I believe this?

      **{{answer}}**

      Two nodes are likely to be linked if cascades often reach one soon after the other. No link was observed, so the
      answer rests on three checks.

      1. **Is it more than chance gives?** {{unit}} in your cascades: **{{found}}**. The most in three shuffled copies:
         **{{by-chance}}**. A copy keeps each cascade's size and times and each node's activity, but has no network.
      2. **Does it predict?** We held out some cascades, and ranked the nodes before each of their {{arrivals}}
         arrivals. By the links: **{{with-links}}**. By each node's activity alone: **{{with-activity}}**. This is the
         mean reciprocal rank, which is 1 if the node that came next was always ranked first, and ½ if second.
      3. **Would other cascades give the same links?** We ran the method on two halves of them. The correlation of
         the scores: **{{correlation}}**. The share of the links that are in both: **{{shared}}**.

      None of this tells a link from a hidden common cause, such as two nodes that hear from the same outside source.
  - figure: checks
    kind: bars
    from: bars
    x: bar
    columns: 3
    parts:
      - {title: Beside chance, y: $amount, where: {bar: [your cascades, shuffled]}}
      - {title: Prediction, y: mrr, where: {bar: [the links, activity alone]}}
      - {title: Two halves, y: agreement, where: {bar: [correlation, links shared]}, y_range: [0, 1]}
    caption: The three checks. In the first two, the left bar should stand well above the right.

  - text: "## The network"
  - {figure: network, from: result, kind: network, communities: groups, caption: "The links, coloured by community."}
  - table: influential
    from: influential
    caption: >
      The most influential nodes. Influence is the number of arrivals that a node is expected to cause
      in a cascade that reaches it or, for a similarity index, the sum of its scores.
  - table: result
    from: result
    caption: >
      The links, best first. Unless the answer above is yes, read the scores as a ranking only,
      however near to 1 they are.
  - {figure: scores, from: result, kind: histogram, x: score, caption: $scores-caption}

  - text: |
      ## How this was made

      Open a step to see its notes. The first says how the file was read, and what was merged or dropped.
      The step `answer` has the rules by which the checks are put into words. They are rules of thumb, and not tests.
  - {id: cascades, stage: load, with: $load}
  - {id: result, stage: score, from: cascades, with: $score}
  - {id: groups, stage: cluster, from: result}
  - {id: influence, stage: evaluate, from: result, with: {per: node}}
  - {id: influential, stage: transform, from: influence, with: {keep: influence > 0, top: 10}}

  # Is it more than chance gives?
  - {id: found, stage: evaluate, from: result}
  - {id: shuffled, stage: shuffle, from: cascades, repeat: 3}
  - {id: shuffled-links, stage: score, from: shuffled, with: $score}
  - {id: shuffled-found, stage: evaluate, from: shuffled-links}
  - id: most-by-chance
    stage: transform
    from: shuffled-found
    gather: [repeat]
    with: {derive: {by_chance: $amount}, sort: [-by_chance], top: 1}

  # Does it predict?
  - {id: held-out, stage: split, from: cascades, with: {test: 0.2, most: 150}}
  - {id: learnt, stage: score, from: held-out.train, with: $score}
  - {id: predicted, stage: evaluate, from: {scores: learnt, truth: held-out.test, cascades: held-out.train}}

  # Would other cascades give the same links?
  - {id: two-halves, stage: split, from: cascades, with: {test: 0.5}}
  - {id: first-half, stage: score, from: two-halves.train, with: $score}
  - {id: second-half, stage: score, from: two-halves.test, with: $score}
  - {id: agreed, stage: evaluate, from: {scores: first-half, truth: second-half}}

  # The three checks in one row, and in words.
  - {id: one-check, stage: transform, from: {table: found, other: most-by-chance}, with: {derive: {found: $amount}}}
  - {id: two-checks, stage: transform, from: {table: one-check, other: predicted}}
  - id: answer
    stage: transform
    from: {table: two-checks, other: agreed}
    with:
      derive:
        unit: $unit
        margin: $margin
        beats_chance: found > margin * by_chance
        # Ranks are noisy. This is two standard errors if the gain at one arrival has a deviation of 0.35.
        predicts: mrr - activity_mrr > 0.7 / sqrt(arrivals)
        words: >
          links == 0 ? "No links were found. There may be no network behind these cascades, or too few to show it." :
          arrivals < 30 ? "It is too early to say: there are too few cascades to check the links." :
          !beats_chance && !predicts ? "No. The links do not clearly beat chance, and do not clearly predict." :
          !beats_chance ? "Only in part. The links predict, but they do not clearly beat shuffled cascades." :
          !predicts ? "Not yet. The links beat chance, but do not clearly predict better than activity." :
          agreement >= 0.5 && overlap >= 0.5 ?
            "Yes, on the whole. The links beat chance, they predict, and two halves agree." :
          "As a whole, but not link by link. The links beat chance and predict, but many differ between two halves."
  - {value: answer, from: answer, measure: words}
  - {value: unit, from: answer, measure: unit}
  - {value: found, from: answer, measure: found}
  - {value: by-chance, from: answer, measure: by_chance}
  - {value: arrivals, from: predicted, measure: arrivals}
  - {value: with-links, from: predicted, measure: mrr, digits: 2}
  - {value: with-activity, from: predicted, measure: activity_mrr, digits: 2}
  - {value: correlation, from: agreed, measure: agreement, digits: 2}
  - {value: shared, from: agreed, measure: overlap, digits: 2}
  - id: bars
    stage: transform
    from: answer
    sweep:
      bar:
        your cascades: {}
        shuffled: {derive: {links: by_chance, total_score: by_chance}}
        the links: {}
        activity alone: {derive: {mrr: activity_mrr}}
        correlation: {}
        links shared: {derive: {agreement: overlap}}
