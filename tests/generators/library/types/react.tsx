/** @jsxImportSource react */
/// <reference types="timra/jsx/react" />

export const box = (
  <timra-search
    inline
    id="search"
    results-page="/search/"
    ref={(element) => element?.show()}
    ontimra-select={(event) => event.detail.hit.url}
  />
);
export const page = <timra-results index="/timra/" />;
// @ts-expect-error
export const wrong = <timra-search filters={{ type: "pdf" }} />;
