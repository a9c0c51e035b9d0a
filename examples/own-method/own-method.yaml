title: Your own method beside ours
params:
  realizations: 5
cells:
  - text: |
      `successors.py` scores a pair by how often one node is reached just after the other.
      It runs as a cached step, and is measured on the same cascades as the built-in indices.

  - id: network
    stage: generate
    with: {nodes: 200, mean_degree: 6}
    repeat: $realizations

  - id: cascades
    stage: simulate
    from: network
    with: {beta: 0.2, f: 0.5}

  - id: own
    stage: command
    from: cascades
    with:
      run: python3 successors.py
      files: [successors.py]
      programs: [python3]
      writes: scores.csv
      kind: scores
      timeout: 5m
    sweep:
      sharing: [0, 1]

  - id: own-accuracy
    stage: evaluate
    from: {scores: own, truth: network}

  - id: built-in
    stage: score
    from: cascades
    sweep:
      method: [cn, tcn, tjac]

  - id: built-in-accuracy
    stage: evaluate
    from: {scores: built-in, truth: network}

  - table: own-method
    from: own-accuracy
    by: [sharing]

  - table: built-in-methods
    from: built-in-accuracy
    by: [method]
