"""spider.py OUT.jsonl URL...: fetches the sites with Scrapy, and extracts each page's text."""

import sys
from collections.abc import Iterator
from urllib.parse import urlsplit

from scrapy import Request, Spider
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse

PER_HOST = 4


class Pages(Spider):
    name = "pages"

    def parse(self, response: HtmlResponse) -> Iterator[dict[str, str] | Request]:
        yield {
            "url": response.url,
            "title": response.xpath("string(//title)").get(),
            "text": response.xpath("string(//body)").get(),
        }
        yield from response.follow_all(css="a[href]")


def main(out: str, urls: list[str]) -> None:
    process = CrawlerProcess(
        {
            "CONCURRENT_REQUESTS": PER_HOST * len(urls),
            "CONCURRENT_REQUESTS_PER_DOMAIN": PER_HOST,
            # Scrapy's advice for many hosts; otherwise one host's links fill all the slots.
            "SCHEDULER_PRIORITY_QUEUE": "scrapy.pqueues.DownloaderAwarePriorityQueue",
            "DOWNLOAD_DELAY": 0,
            "ROBOTSTXT_OBEY": True,
            "TELNETCONSOLE_ENABLED": False,
            "LOG_LEVEL": "ERROR",
            "FEEDS": {out: {"format": "jsonlines"}},
        }
    )
    hosts = [urlsplit(url).hostname for url in urls]
    process.crawl(Pages, start_urls=urls, allowed_domains=hosts)
    process.start()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
