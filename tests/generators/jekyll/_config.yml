title: Tea notes
url: https://example.com
baseurl: /docs
theme: minima
