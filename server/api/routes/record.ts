import type { Route } from '../route.ts';

export const RECORD_ROUTES: Route[] = [];
