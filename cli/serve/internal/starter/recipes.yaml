# The starters. The type recipe, in starter.go, says what the keys mean, and facts.go what fills each $blank.

# The stages.

- name: load
  needs: [file]
  id: data
  text: |
    id: $id
    stage: load
    with:
      file: $file
      kind: network # or two-mode, cascades, table
- name: load
  id: data
  text: "id: $id\nstage: load\nwith:\n  file: \n  kind: network # or two-mode, cascades, table"

- name: generate
  id: network
  text: |
    id: $id
    stage: generate
    with: {model: blocks, nodes: 120, mean_degree: 8, mixing: 0.1}

- name: simulate
  reads: [network]
  example: a network
  id: cascades
  text: |
    id: $id
    stage: simulate
    from: $from
    with: {beta: 0.2}

- name: shuffle
  reads: [network, two-mode, cascades]
  example: a network
  id: shuffled
  text: |
    id: $id
    stage: shuffle
    from: $from

- name: split
  reads: [network, two-mode, cascades]
  example: a network
  id: parts
  text: |
    id: $id
    stage: split
    from: $from
    with: {test: 0.2}

- name: score
  reads: [cascades]
  example: some cascades
  id: scores
  text: |
    id: $id
    stage: score
    from: $from
    with: {best: true}

- name: diagnose
  reads: [cascades]
  example: some cascades
  id: diagnosis
  text: |
    id: $id
    stage: diagnose
    from: {cascades: $from}

- name: project
  reads: [two-mode]
  example: a two-mode network
  id: projection
  text: &project |
    id: $id
    stage: project
    from: $from

- name: backbone
  reads: [scores]
  id: backbone
  text: &backbone |
    id: $id
    stage: backbone
    from: $from
- name: backbone
  reads: [network]
  needs: [weights]
  example: a weighted network
  id: backbone
  text: *backbone

- name: cluster
  reads: [network, two-mode, scores]
  example: a network
  id: groups
  text: &cluster |
    id: $id
    stage: cluster
    from: {network: $from}

- name: evaluate
  reads: [network, cascades, partition]
  example: a network
  id: measures
  text: |
    id: $id
    stage: evaluate
    from: {$kind: $from}

- name: transform
  reads: &rows [network, two-mode, scores, cascades, partition, table]
  example: a network
  id: first-rows
  text: |
    id: $id
    stage: transform
    from: $from
    with: {top: 10}

- name: command
  reads: *rows
  example: a network
  id: command
  text: |
    id: $id
    stage: command
    from: {rows: $from}
    with:
      run: head -n 11 rows.csv > first.csv
      writes: first.csv

# Prose and the views.

- name: text
  doc: Prose, in Markdown.
  text: "text: |\n\n"

- name: network figure
  doc: Draws a network, coloured by its communities.
  reads: [partition]
  needs: [input]
  id: map
  text: |
    figure: $id
    kind: network
    from: $input
    communities: $from
    top: $top
    where: $point
- name: network figure
  reads: [network, two-mode, scores]
  example: a network
  id: map
  text: |
    figure: $id
    kind: network
    from: $from
    top: $top
    where: $point

- name: chart
  doc: Draws a measure along a sweep.
  reads: [table]
  needs: [measure, x]
  example: some measures
  id: chart
  text: |
    figure: $id
    kind: $chart
    from: $from
    x: $x
    y: $measure
    color: $color
    where: $others

- name: picture
  doc: Shows an image that a command drew.
  reads: [file]
  needs: [image]
  example: a drawing
  id: picture
  text: |
    figure: $id
    from: $from
    where: $point

- name: table
  doc: Shows rows, or their means over repeats.
  reads: *rows
  example: a network
  id: results
  text: |
    table: $id
    from: $from

- name: value
  doc: Names a number, for prose to quote.
  reads: [table]
  needs: [measure]
  example: some measures
  id: number
  text: |
    value: $id
    from: $from
    measure: $measure
    where: $swept

- name: claim
  doc: States a finding, which every run checks.
  reads: [table]
  needs: [measure]
  example: some measures
  id: finding
  text: |
    claim: $id
    says: The measure is not negative.
    from: $from
    measure: $measure
    where: $swept
    at_least: 0

# The examples, which are in no menu. Each makes its result from the user's own data where it can.

- name: a network
  reads: [two-mode]
  id: projection
  gives: {kind: network}
  text: *project
- name: a network
  id: network
  gives: {kind: network}
  text: |
    id: $id
    stage: generate # an example; for your own data, use load
    with: {model: blocks, nodes: 120, mean_degree: 8, mixing: 0.1}

- name: a two-mode network
  reads: [network, table]
  needs: [loading]
  id: two-mode
  text: |
    id: $id
    stage: load # the same file again, read as two sets of nodes
    with: {$loading, kind: two-mode}
- name: a two-mode network
  id: two-mode
  text: &planted |
    id: $id
    stage: generate # an example; for your own data, use load with kind: two-mode
    with: {model: planted-two-mode}

- name: some cascades
  reads: [network]
  example: a network
  id: cascades
  text: |
    id: $id
    stage: simulate # an example; for your own data, use load with kind: cascades
    from: $from
    with: {beta: 0.2}

- name: a weighted network
  reads: [two-mode]
  example: a planted two-mode network
  id: projection
  text: *project
- name: a planted two-mode network
  id: two-mode
  text: *planted

- name: a drawing
  id: drawing
  text: |
    id: $id
    stage: command
    with:
      run: |
        echo '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80">
          <circle cx="40" cy="40" r="30" fill="teal"/></svg>' > circle.svg
      writes: circle.svg

- name: some measures
  example: groups along a sweep
  id: accuracy
  gives: {measure: nmi, chart: lines, x: mixing, swept: "{mixing: 0.1}"}
  text: |
    id: $id
    stage: evaluate
    from: {partition: $from, truth: $input}
- name: groups along a sweep
  example: networks along a sweep
  id: groups
  text: *cluster
- name: networks along a sweep
  id: networks
  text: |
    id: $id
    stage: generate # an example
    with: {model: blocks, nodes: 120}
    sweep: {mixing: [0.1, 0.3, 0.5]}
    repeat: 3
