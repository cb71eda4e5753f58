# An OPC UA method, and a service of an MTP module. Stop and Abort are passed on to the module.
# There is no holding chart: the skid finishes a load that it has begun, and a Restart finds it Completed.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: filter-load }
spec:
  description: Test the filter on the skid, and pass one load through it
  parameters:
    - { name: pressure, type: REAL, default: 1.5, minValue: 0.5, maxValue: 3, unit: barg }
  outputs:
    - { name: pressure_drop, type: REAL, unit: mbar }
  actionChart:
    initialStep: test
    steps:
      - name: test
        description: Test for leaks
        timeoutSeconds: 60
        actionST: |
          pressure_drop := CALL_SERVICE('skid-1', 'leak-test');
          state := MTP_STATE('skid-1', 'filter');
          IF state = 'Completed' OR state = 'Stopped' OR state = 'Aborted' THEN
            MTP_COMMAND('skid-1', 'filter', 'Reset');
          END_IF;
      - name: filter
        description: Filter
        holdAfterSeconds: 120
        actionST: |
          MTP_SET('skid-1', 'filter', 'pressure', pressure);
          MTP_COMMAND('skid-1', 'filter', 'Start');
      - name: report
        description: Report
        actionST: MESSAGE('The load is filtered');
    transitions:
      - { from: test, to: filter }
      - { from: filter, to: report, conditionST: "MTP_STATE('skid-1', 'filter') = 'Completed'" }
  stoppingChart:
    initialStep: stop
    steps:
      - name: stop
        description: Stop the skid
        actionST: |
          state := MTP_STATE('skid-1', 'filter');
          IF state <> 'Stopped' AND state <> 'Aborted' THEN MTP_COMMAND('skid-1', 'filter', 'Stop'); END_IF;
  abortingChart:
    initialStep: abort
    steps:
      - name: abort
        description: Abort the skid
        actionST: IF MTP_STATE('skid-1', 'filter') <> 'Aborted' THEN MTP_COMMAND('skid-1', 'filter', 'Abort'); END_IF;
