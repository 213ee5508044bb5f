import { CompanySignInController } from './company-sign-in.controller.js';
import { Provider } from './provider.js';
import { Roster } from './roster.js';

export const COMPANY_SIGN_IN = { controllers: [CompanySignInController], providers: [Provider, Roster] };
