// The theme puts this in its navbar.

import { useHistory, useLocation } from "@docusaurus/router";
import { useAllPluginInstancesData } from "@docusaurus/useGlobalData";
import { createElement, useEffect } from "react";
import { followHitsWith } from "../navigation.js";

export default function SearchBar() {
  const history = useHistory();
  const { pathname } = useLocation();
  const [attributes] = Object.values(useAllPluginInstancesData("timra"));
  useEffect(() => followHitsWith(history), [history]);
  // A new box on each page, or it would show the hits of the version that was left.
  return createElement("timra-search", { ...attributes, key: pathname });
}
