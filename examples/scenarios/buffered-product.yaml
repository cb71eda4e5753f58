apiVersion: phaseline/v1
kind: Scenario
metadata: { name: buffered-product-completes }
spec:
  description: The mixer, both units for the transfer, and then the reactor alone
  recipe: buffered-product
  unit: mixer-1
  script:
    - command: Start
    - expect: { prompts: ['Is the concentrate drum connected?'], children: { buffer/charge/concentrate: Running } }
    - answer: true
    - advance: 80s
    - expect:
        children: { buffer: Complete, product/react/receive/transfer: Running }
        tags: { XV103.OPEN: true, reactor-1/inlet.OPEN: true }
    - advance: 55s
    - answer: S-0412
    - answer: 100
    - expect: { results: [assay], tags: { volume.PV: 0 } }
    - deliver: { name: assay, value: 96.5, unit: '%' }
    - advance: 50s
    - expect:
        state: Complete
        messages: [Received 609 L, Sample S-0412 passed at 96.5 %, An assay of 96.5 % calls for 21.3 L]
        tags: { reactor-1/volume.PV: 0 }
        alarms: []
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: buffered-product-power-cut-in-the-transfer }
spec:
  description: Both ends of the line shut, and a Restart carries on
  recipe: buffered-product
  unit: mixer-1
  script:
    - command: Start
    - answer: true
    - advance: 80s
    - outage: 11m
    - expect:
        state: Held
        children: { product: Held, product/react/receive/transfer: Held }
        controlGap: { verdict: Hold, seconds: 660 }
        tags: { XV103.CMD: false, reactor-1/inlet.CMD: false }
    - command: Restart
    - advance: 55s
    - expect: { children: { product/react: Complete }, messages: [Received 609 L], alarms: [control-gap] }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: buffered-product-at-strength-needs-no-dose }
spec:
  description: The lab's result comes early, and is kept until the phase awaits it
  recipe: buffered-product
  unit: mixer-1
  parameters: { mix_time: 5, reaction_time: 5 }
  script:
    - command: Start
    - answer: true
    - deliver: { name: assay, value: 101, unit: '%' }
    - advance: 80s
    - answer: S-0413
    - answer: 100
    - advance: 40s
    - expect: { state: Complete, tags: { reactor-1/active.TOTAL: 0 } }
