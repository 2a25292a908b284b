// The variables with which people turn a hook off, such as `HUSKY=0` or `SKIP=gitleaks`.
const SWITCH = /^CI$|HUSKY|(?<!WEB)HOOK|OVERCOMMIT|SKIP|(?<!SSL_)NO_?VERIFY|PRE_?(PUSH|COMMIT)/i;
const GIT_CONFIG = /^GIT_CONFIG_(PARAMETERS|COUNT|KEY_|VALUE_)/;

/** In a fixed order. git's configuration in the environment counts as a whole, once it speaks of hooks. */
export function hookSwitches(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const variables = Object.entries(env).sort(([a], [b]) => (a < b ? -1 : 1));
  const configuresHooks = variables.some(([name, value = ""]) => GIT_CONFIG.test(name) && /hook/i.test(value));
  return Object.fromEntries(
    variables.filter(([name]) => SWITCH.test(name) || (configuresHooks && GIT_CONFIG.test(name))),
  );
}

export function withoutHookSwitches(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const switches = hookSwitches(env);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !Object.hasOwn(switches, name)));
}
