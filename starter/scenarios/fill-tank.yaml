# A test of the phase, in virtual time. Add further ones after a line with ---.
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: fill-tank-survives-a-hold }
spec:
  phase: fill-tank
  unit: tank-1
  parameters: { target: 100 }
  script:
    - command: Start
    - advance: 5s
    - expect: { state: Running, active: [fill], tags: { inlet.OPEN: true } }
    - command: Hold
    - advance: 1m
    - expect: { state: Held, tags: { inlet.OPEN: false } }
    - command: Restart
    - advance: 10s
    - expect: { state: Complete, tags: { inlet.OPEN: false } }
