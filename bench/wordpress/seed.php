<?php
// Installs WordPress in the current folder, fills it from site.json, and writes the address of
// each post, page, file, category and tag to addresses.json.
define('WP_INSTALLING', true);
function wp_new_blog_notification() {}
function wp_install_defaults() {}
require 'root/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

$site = json_decode(file_get_contents('site.json'), true);
wp_install($site['name'], 'admin', 'admin@example.invalid', true, '', wp_generate_password());
wp_set_current_user(1);
switch_theme($site['theme']);
update_option('WPLANG', 'vi');
update_option('blogdescription', 'Học để làm, làm để phụng sự');
update_option('date_format', 'd/m/Y');
update_option('show_avatars', 0);
$wp_rewrite->set_permalink_structure('/%year%/%monthnum%/%day%/%postname%/');
create_initial_taxonomies();

$addresses = [];
$categories = [];
$authors = [];
foreach ($site['categories'] as $id => [$name, $office]) {
    $categories[$id] = wp_insert_term($name, 'category')['term_id'];
    $addresses["category:$id"] = get_category_link($categories[$id]);
    $login = sanitize_title($office);
    $authors[$id] = username_exists($login) ?: wp_insert_user([
        'user_login' => $login,
        'user_pass' => wp_generate_password(),
        'display_name' => $office,
        'role' => 'author',
    ]);
}

foreach ($site['files'] as $file) {
    $name = "{$file['name']}.{$file['type']}";
    $month = date('Y/m', strtotime($file['date']));
    $upload = wp_upload_bits($name, null, file_get_contents("files/$name"), $month);
    $addresses[$file['id']] = $upload['url'] ?? throw new Exception($upload['error']);
}

// Bodies link to each other, so they are written once every address is known.
$bodies = [];
$menu = wp_create_nav_menu('Menu');
foreach ($site['posts'] as $post) {
    $isPage = !isset($post['date']);
    $date = date('Y-m-d 08:30:00', strtotime($post['date'] ?? '2019-01-02'));
    $id = wp_insert_post([
        'post_type' => $isPage ? 'page' : 'post',
        'post_status' => 'publish',
        'post_title' => $post['title'],
        'post_date' => $date,
        'post_author' => $isPage ? 1 : $authors[$post['category']],
        'post_category' => $isPage ? [] : [$categories[$post['category']]],
        'tags_input' => $post['tags'] ?? [],
    ]);
    $addresses[$post['id']] = get_permalink($id);
    $bodies[$id] = implode("\n\n", $post['body']);
    foreach ($post['comments'] ?? [] as $text) {
        wp_insert_comment([
            'comment_post_ID' => $id,
            'comment_author' => 'Minh Thư',
            'comment_content' => $text,
            'comment_date' => str_replace('08:30', '20:15', $date),
        ]);
    }
    if ($isPage) {
        wp_update_nav_menu_item($menu, 0, [
            'menu-item-type' => 'post_type',
            'menu-item-object' => 'page',
            'menu-item-object-id' => $id,
            'menu-item-status' => 'publish',
        ]);
    }
}
$link = fn($match) => "<a href=\"{$addresses[$match[1]]}\">$match[2]</a>";
foreach ($bodies as $id => $body) {
    // wp_update_post would stamp each post as modified today.
    $content = preg_replace_callback('/\[\[(.+?)\|(.+?)\]\]/', $link, $body);
    $wpdb->update($wpdb->posts, ['post_content' => $content], ['ID' => $id]);
}
foreach (get_tags() as $tag) {
    $addresses["tag:$tag->name"] = get_tag_link($tag);
}

set_theme_mod('nav_menu_locations', ['primary' => $menu]);
$widgets = ['latest-posts', 'categories', 'archives', 'tag-cloud'];
$blocks = array_map(fn($name) => ['content' => "<!-- wp:$name /-->"], $widgets);
update_option('widget_block', array_combine([1, 2, 3, 4], $blocks) + ['_multiwidget' => 1]);
$sidebar = ['block-1', 'block-2', 'block-3', 'block-4'];
update_option('sidebars_widgets', ['sidebar-1' => $sidebar, 'array_version' => 3]);
delete_option('theme_switched');
delete_option('rewrite_rules');
file_put_contents('addresses.json', json_encode($addresses));
