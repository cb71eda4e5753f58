# One operation from a template, and one written in place as a sub-chart.
apiVersion: phaseline/v1
kind: UnitProcedureTemplate
metadata: { name: prepare-buffer }
spec:
  description: Charge the mixer, and blend
  parameters:
    - { name: volume, type: REAL, default: 600, minValue: 200, maxValue: 850, unit: L }
    - { name: concentrate, type: REAL, default: 30, minValue: 1, maxValue: 50, unit: L }
    - { name: mix_time, type: REAL, default: 42, minValue: 1, maxValue: 600, unit: s }
  chart:
    initialStep: charge
    steps:
      - name: charge
        description: Charge the mixer
        templateRef: charge-mixer
        parameters:
          volume: { from: volume }
          concentrate: { from: concentrate }
      - name: blend
        description: Blend
        timeoutSeconds: 900
        subChart:
          initialStep: mix
          steps:
            - name: mix
              description: Mix the buffer
              templateRef: agitate
              parameters:
                duration: { from: mix_time }
    transitions:
      - { from: charge, to: blend }
---
apiVersion: phaseline/v1
kind: OperationTemplate
metadata: { name: charge-mixer }
spec:
  description: Put concentrate and water into an empty mixer
  parameters:
    - { name: volume, type: REAL, default: 600, minValue: 200, maxValue: 850, unit: L }
    - { name: concentrate, type: REAL, default: 30, minValue: 1, maxValue: 50, unit: L }
  chart:
    initialStep: clear
    steps:
      - name: clear
        description: Drain what an earlier lot left
        templateRef: empty-vessel
      - name: concentrate
        description: Add concentrate
        templateRef: add-concentrate
        parameters:
          amount: { from: concentrate }
      - name: water
        description: Make up with water
        templateRef: add-water
        parameters:
          target: { from: volume }
    transitions:
      - { from: clear, to: concentrate }
      - { from: concentrate, to: water }
