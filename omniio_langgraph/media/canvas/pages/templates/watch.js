// Without this script the link still leads to the video.
document.querySelector(".watch").addEventListener("click", () => document.querySelector("#film video").play());
