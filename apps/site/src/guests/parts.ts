import { Allowances } from './allowances.js';
import { Enquiries } from './enquiries.js';
import { GuestRequestsController } from './guest-requests.controller.js';
import { GuestRequests } from './guest-requests.js';
import { GuestViews } from './guest-views.js';
import { ShowcaseController } from './showcase.controller.js';
import { Showcase } from './showcase.js';

export const GUESTS = {
  controllers: [ShowcaseController, GuestRequestsController],
  providers: [Allowances, Showcase, Enquiries, GuestViews, GuestRequests],
};
