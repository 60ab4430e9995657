/** @jsxImportSource vue */
/// <reference types="timra/jsx/vue" />

export const box = <timra-search inline class="box" onTimraSelect={(it) => it.detail.hit.url} />;
// @ts-expect-error
export const wrong = <timra-search filters={{ type: "pdf" }} />;
