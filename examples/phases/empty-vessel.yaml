# Written against roles alone, so it runs on either unit.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: empty-vessel }
spec:
  description: Drain a vessel and stop its agitator
  cmRoles: [drain, volume, agitator]
  actionChart:
    initialStep: open_drain
    steps:
      - name: open_drain
        description: Drain
        timeoutSeconds: 120
        onControlGap: Extend
        actionST: |
          WRITE('agitator', 0);
          WRITE('drain', TRUE);
      - name: shut_drain
        description: Shut the drain
        actionST: WRITE('drain', FALSE);
    transitions:
      - { from: open_drain, to: shut_drain, conditionST: "READ('volume') < 1" }
  holdingChart:
    initialStep: shut
    steps:
      - { name: shut, description: Shut the drain, actionST: "WRITE('drain', FALSE);" }
  restartingChart:
    initialStep: reopen
    steps:
      - name: reopen
        description: Reopen if draining
        actionST: IF STEP_ACTIVE('open_drain') THEN WRITE('drain', TRUE); END_IF;
