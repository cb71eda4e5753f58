apiVersion: phaseline/v1
kind: Scenario
metadata: { name: sample-and-assay-passes }
spec:
  phase: sample-and-assay
  unit: reactor-1
  tags: { volume.PV: 900 }
  script:
    - command: Start
    - answer: S-0412
    - { answer: 5, refused: true }
    - answer: 102.5
    - { deliver: { name: assay, value: 981, unit: mg/g }, refused: true }
    - deliver: { name: assay, value: 98.1, unit: '%' }
    - expect: { state: Complete, outputs: { sample_id: S-0412, sample_mass: 102.5, assay: 98.1, volume_sampled: 900 } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: sample-and-assay-stops-on-a-low-result }
spec:
  phase: sample-and-assay
  unit: reactor-1
  script:
    - command: Start
    - answer: S-0413
    - answer: 100
    - deliver: { name: assay, value: 80, unit: '%' }
    - expect: { prompts: ['The assay is 80 %. What now?'] }
    - answer: Stop
    - expect: { state: Stopped, reason: below its minimum }
