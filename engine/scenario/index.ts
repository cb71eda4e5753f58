export { playScript, runScenario, type ScenarioResult } from './run-scenario.ts';
export { setUp, type Setting } from './set-up.ts';
export { perform, type ActingVerb } from './verbs.ts';
export { VirtualHost, type HostOptions } from './virtual-host.ts';
export { VirtualPlant } from './virtual-plant.ts';
export { runScenarios, type ScenarioReport } from './suite.ts';
