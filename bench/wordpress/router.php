<?php
// WordPress's rewrite rule, for PHP's own server: what is no file goes to index.php.
$root = $_SERVER['DOCUMENT_ROOT'];
if (is_file($root . urldecode(parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH)))) {
    return false;
}
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
require "$root/index.php";
