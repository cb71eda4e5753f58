export { publisherLag } from './lag.ts';
export { startPublisher, type Publisher } from './publisher.ts';
export { publisherStatus } from './status.ts';
