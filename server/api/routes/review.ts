import type { Route } from '../route.ts';

export const REVIEW_ROUTES: Route[] = [];
