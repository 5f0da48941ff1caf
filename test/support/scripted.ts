/** An agent that gives these answers in order, and then repeats the last. */
export const scripted =
  (...actions) =>
  () => {
    let next = 0;
    return { act: () => actions[Math.min(next++, actions.length - 1)] };
  };

/** Takes the actions, and returns the observation after each. */
export const observe = (game, actions) => [...actions].map((action) => game.step(action).observation);
